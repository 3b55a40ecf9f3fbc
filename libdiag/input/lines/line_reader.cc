#include "input/lines/line_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/error.h"
#include "input/files/input_limits.h"

namespace diag {
namespace {

constexpr std::array<char, 256> kNuls{};
constexpr std::string_view kHole(kNuls.data(), kNuls.size());

// Truncating a live log leaves as many NULs in front as it had bytes, which can be gigabytes.
const char* after_nuls(const char* begin, const char* end) {
  while (std::string_view(begin, end).starts_with(kHole)) begin += kHole.size();
  return std::find_if(begin, end, [](char c) { return c != '\0'; });
}

// Clearing a whole block would take longer than reading a small file does.
constexpr std::size_t kFirstBlockBytes = std::size_t{16} << 10;
constexpr std::size_t kBlockBytes = std::size_t{128} << 10;

bool fills_first_block(const std::string& buffer, const char* end) {
  return buffer.size() == kFirstBlockBytes && end == buffer.data() + buffer.size();
}

}  // namespace

LineReader::LineReader(ByteStream& text, const std::string& name)
    : text_(text),
      name_(name),
      buffer_(kFirstBlockBytes, '\0'),
      begin_(buffer_.data()),
      end_(begin_) {}

std::string_view LineReader::head() {
  try {
    while ((end_ - begin_ < kHeadBytes || fills_first_block(buffer_, end_)) && refill()) {
    }
  } catch (const ReadError&) {
    failure_ = std::current_exception();
  }
  // A progress bar uses CR too, but its file has newlines.
  cr_ends_lines_ =
      cr_ends_lines_ || (find_newline() == nullptr && std::count(begin_, end_, '\r') > 1);
  if (cr_ends_lines_) std::ranges::replace(buffer_, '\r', '\n');
  return {begin_, begin_ + std::min(end_ - begin_, kHeadBytes)};
}

const char* LineReader::refill_to_newline() {
  for (std::ptrdiff_t searched = end_ - begin_; refill(); searched = end_ - begin_) {
    searched = std::min(searched, end_ - begin_);
    const void* newline = std::memchr(begin_ + searched, '\n', end_ - begin_ - searched);
    if (newline != nullptr) return static_cast<const char*>(newline);
  }
  return nullptr;
}

bool LineReader::refill() {
  constexpr std::size_t kLongestCharacter = 3;
  if (failure_) std::rethrow_exception(failure_);
  const auto kept = static_cast<std::size_t>(end_ - begin_);
  if (begin_ != buffer_.data()) {
    std::memmove(buffer_.data(), begin_, kept);
    if (noise_.any()) noise_ = noise_in({buffer_.data(), kept});
  }
  if (fills_first_block(buffer_, end_)) {
    buffer_.resize(kBlockBytes);
  } else if (kept == buffer_.size()) {
    check_line_size(kept, name_);
    buffer_.resize(2 * kept);
  }
  begin_ = buffer_.data();
  end_ = begin_ + kept;
  const std::size_t count = text_.read(std::span(buffer_).subspan(kept));
  if (cr_ends_lines_) std::ranges::replace(std::span(buffer_).subspan(kept, count), '\r', '\n');
  const char* unseen = end_ - std::min(kept, kLongestCharacter);
  end_ += count;
  begin_ = after_nuls(begin_, end_);
  const Noise fresh = noise_in({std::max(unseen, begin_), end_});
  noise_.escape_codes = noise_.escape_codes || fresh.escape_codes;
  noise_.stray_characters = noise_.stray_characters || fresh.stray_characters;
  return count > 0;
}

bool starts_as_text(std::string_view head) {
  head = head.substr(0, 2048);
  // A run of NULs is a hole that a crash or a truncation left.
  head = head.substr(0, head.find(kHole));
  const auto controls = std::ranges::count_if(
      head, [](unsigned char c) { return c < ' ' && c != '\x1b' && (c < '\a' || c > '\r'); });
  return static_cast<std::size_t>(controls) * 16 <= head.size();
}

void check_line_size(std::size_t bytes, const std::string& name) {
  if (bytes < limits::kLineBytes) return;
  throw PastLimit(
      fmt::format("{}: a line is past the limit of {} MB", name, limits::kLineBytes >> 20));
}

}  // namespace diag
