#include "input/exports/exported_lines.h"

#include <fmt/core.h>

#include <algorithm>

#include "input/exports/logged_lines.h"
#include "input/exports/unknown_wrappers.h"
#include "input/files/input_limits.h"
#include "input/prefixes/prefixes.h"
#include "text/pattern.h"

namespace diag::exports {
namespace {

// Platforms give a level to every line, to those of a listing, a dump or a trace too, and those
// must stay as they are.
bool is_bare_trouble(const Entry& entry) {
  static const Pattern trouble("(?i)^(?:warn|err|severe|crit|fatal|alert|emerg)");
  if (!entry.time || !trouble.found_in(entry.level)) return false;
  const std::string_view text = entry.text;
  const auto words = split(text.substr(0, 40), " []:");
  return !text.empty() && is_letter(text.front()) && !is_frame(text) &&
         !text.starts_with("Caused by: ") && !ordering_time(text) &&
         std::ranges::none_of(words, prefixes::is_level_name);
}

std::string head_of(const Entries& entries) {
  constexpr std::size_t kHeadBytes = LineReader::kHeadBytes;
  std::string head;
  for (const Entry& entry : entries) {
    if (head.size() >= kHeadBytes) break;
    head.append(entry.text, 0, kHeadBytes - head.size()).append("\n");
  }
  return head;
}

}  // namespace

std::string too_large_to_hold() {
  return fmt::format(
      "an export that is one document or newest first is read up to {} MB; export it in parts",
      limits::kExportBytes >> 20);
}

void ExportedLines::read_until(std::size_t bytes) {
  const Unwrapper::Emit emit = [&](Entry entry) {
    unwrap_shipped(entry);
    batch_bytes_ += sizeof(Entry) + entry.text.size();
    batch_.push_back(std::move(entry));
  };
  try {
    while (!ended_ && batch_bytes_ < bytes) {
      ended_ = !lines_.next(read_);
      ended_ ? unwrapper_->finish(emit) : unwrapper_->take(read_, emit);
    }
    if (!ended_ && bytes == limits::kExportBytes) throw ReadError(too_large_to_hold());
  } catch (const ReadError&) {
    failure_ = std::current_exception();
    ended_ = true;
  }
}

void ExportedLines::read_batch() {
  constexpr std::size_t kBatchBytes = std::size_t{4} << 20;
  batch_bytes_ = 0;
  read_until(kBatchBytes);
  const Order order = lines_have_times_ ? Order::oldest_first : order_of(batch_);
  const bool can_be_sorted = order == Order::shuffled && batch_.front().time;
  if (order == Order::newest_first || can_be_sorted) read_until(limits::kExportBytes);
  if (order == Order::newest_first) turn_round(batch_);
  sort_by_writer(batch_);
  if (lines_have_times_) return;
  hidden_ = why_wrapper_hides_evidence(head_of(batch_));
  const auto has_time = [](const Entry& entry) { return leading_time(entry.text).has_value(); };
  lines_have_times_ = std::ranges::any_of(batch_, has_time);
}

bool ExportedLines::start_next_entry() {
  if (batch_.empty() && !ended_) read_batch();
  if (batch_.empty() && failure_) std::rethrow_exception(failure_);
  if (batch_.empty()) return false;
  entry_ = std::move(batch_.front());
  batch_.pop_front();
  if (entry_.text.ends_with('\n')) entry_.text.pop_back();
  if (!*lines_have_times_ && is_bare_trouble(entry_)) join_with_level(entry_);
  rest_.emplace(entry_.text);
  in_file_ = entry_.line;
  writer_ = entry_.host.empty() && entry_.stream.empty() ? "" : entry_.host + " " + entry_.stream;
  return true;
}

const Line* ExportedLines::next() {
  if (rest_ && entry_.spans_lines) ++in_file_;
  if (!rest_ && !start_next_entry()) return nullptr;
  std::string_view text = rest_->rest();
  if (const auto ended = rest_->until('\n')) {
    text = *ended;
  } else {
    rest_.reset();
  }
  if (text.ends_with('\r')) text.remove_suffix(1);
  text = without_noise(text, noise_in(text), cleaned_);
  line_ = {.text = text, .number = line_.number + 1, .whole = text};
  if (origins_.empty() ||
      origins_.back().in_file + line_.number - origins_.back().number != in_file_)
    origins_.push_back({line_.number, in_file_});
  stripper_.strip(line_);
  wrapper_ = line_.wrapper ? *line_.wrapper : Wrapper();
  if (wrapper_.host.empty()) wrapper_.host = entry_.host;
  // The platform's time dates only evidence that has none of its own.
  if (!wrapper_.time && !*lines_have_times_) wrapper_.time = entry_.time;
  if (wrapper_.time || !wrapper_.host.empty()) line_.wrapper = &wrapper_;
  return &line_;
}

}  // namespace diag::exports
