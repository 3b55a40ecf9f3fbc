#include "input/files/containers.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "core/error.h"
#include "input/files/archive_reader.h"
#include "input/files/decompression.h"
#include "input/files/discovery.h"
#include "input/files/input_limits.h"
#include "text/cursor.h"
#include "text/pattern.h"

namespace diag {
namespace {

bool never_evidence(const std::string& name) {
  static const Pattern names(R"((?i)(\.(phd|jar|war|ear|class|so|keytab|jks|p12)(\.\d+)?)"
                             R"(|(^|[/!])(core(\.\d+)?|thumbs\.db))(\.(gz|zst|xz|bz2))?$)");
  return names.found_in(name);
}

// Hidden files are left out of a folder too; macOS adds one to a zip for each real file.
bool is_litter(std::string_view path) {
  return path.substr(path.rfind('/') + 1).starts_with('.') || path.starts_with(".git/") ||
         path.find("/.git/") != std::string_view::npos;
}

void reject_other_packers(ByteStream& bytes) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 4> kPackers = {
      {{"7z\xbc\xaf\x27\x1c", "7-Zip"},
       {"Rar!\x1a\x07", "RAR"},
       {"\x04\x22\x4d\x18", "lz4"},
       {"\x1f\x9d", "compress"}}};
  for (const auto& [magic, packer] : kPackers) {
    if (!bytes.peek(magic.size()).starts_with(magic)) continue;
    throw ReadError(fmt::format("packed by {}, which diag does not open; unpack it first", packer));
  }
}

// Counts the bytes that one file has unpacked to. Each level of nesting has its own count, since a
// tar.gz's bytes pass through two.
class Expansion {
 public:
  explicit Expansion(const std::string& name) : name_(name) {}

  void add(int depth, std::string_view bytes) {
    Level& level = levels_.at(depth);
    level.bytes += std::ssize(bytes);
    if (depth == 0) return;
    if (level.bytes > limits::kUnpackedBytes) {
      throw PastLimit(
          fmt::format("{}: past the limit of {} GB unpacked", name_, limits::kUnpackedBytes >> 30));
    }
    const std::int64_t ratio = level.bytes / std::max<std::int64_t>(levels_.front().bytes, 1);
    if (ratio >= limits::kPackingRatio && level.bytes > limits::kTightlyPackedBytes) {
      refuse_bomb(fmt::format("{} GB", limits::kTightlyPackedBytes >> 30), limits::kPackingRatio);
    }
    if (ratio >= limits::kShortLinesPackingRatio) count_short_lines(level, bytes);
  }

 private:
  struct Level {
    std::int64_t bytes = 0;
    std::int64_t short_lines = 0;  // beyond what its bytes would hold of longer ones
  };

  void count_short_lines(Level& level, std::string_view bytes) const {
    for (Cursor in(bytes); in.until('\n');) ++level.short_lines;
    level.short_lines -= std::min(level.short_lines, std::ssize(bytes) / limits::kShortLineBytes);
    if (level.short_lines <= limits::kShortLines) return;
    refuse_bomb(fmt::format("{} short lines", limits::kShortLines),
                limits::kShortLinesPackingRatio);
  }

  [[noreturn]] void refuse_bomb(const std::string& limit, std::int64_t ratio) const {
    throw PastLimit(
        fmt::format("{}: past the limit of {} for a file that unpacks to over {} times its size; "
                    "if it is no decompression bomb, unpack it first",
                    name_, limit, ratio));
  }

  const std::string& name_;
  std::array<Level, limits::kArchiveDepth + 1> levels_{};
};

// Counts the bytes, and keeps what was peeked of one member from leaking into the next.
class Counted final : public ByteStream {
 public:
  Counted(ByteStream& bytes, Expansion& expansion, int depth)
      : bytes_(bytes), expansion_(expansion), depth_(depth) {}

  std::optional<int> seekable_descriptor() const override { return bytes_.seekable_descriptor(); }

 private:
  std::size_t produce(std::span<char> into) override {
    const std::size_t count = bytes_.read(into);
    expansion_.add(depth_, {into.data(), count});
    return count;
  }

  ByteStream& bytes_;
  Expansion& expansion_;
  int depth_;
};

class Descent {
 public:
  Descent(const std::string& name, FileStream* file, const ContentVisitor& visitor)
      : file_(file), visitor_(visitor), expansion_(name) {}

  void enter(const std::string& name, ByteStream& content, int depth) {
    if (depth > limits::kArchiveDepth) {
      throw PastLimit(
          fmt::format("{}: past the limit of {} nested archives", name, limits::kArchiveDepth));
    }
    if (never_evidence(name)) return visitor_.on_skipped(name);
    Counted bytes(content, expansion_, depth);
    try {
      if (ArchiveReader::recognises(bytes)) return enter_archive(name, bytes, depth);
      if (const auto plain = decompressor_for(bytes, name)) return enter(name, *plain, depth + 1);
      reject_other_packers(bytes);
      visitor_.on_file(name, bytes);
    } catch (const ReadError& error) {
      visitor_.on_problem(name, error.what());
    }
  }

 private:
  void enter_archive(const std::string& name, ByteStream& bytes, int depth) {
    ArchiveReader reader(bytes, depth == 0 ? file_ : nullptr);
    while (const auto member = reader.next_member()) {
      if (++members_ > limits::kFiles) {
        throw PastLimit(fmt::format("{}: past the limit of {} files", name, limits::kFiles));
      }
      if (is_litter(member->path)) continue;
      const std::string inner = name + "!" + member->path;
      if (member->encrypted) {
        visitor_.on_problem(inner, "encrypted; unpack it with its password first");
      } else {
        enter(inner, reader, depth + 1);
      }
    }
    // The checksum of a tar.gz comes after the tar's own end.
    if (depth > 0) {
      for (std::vector<char> rest(std::size_t{64} << 10); bytes.read(rest) > 0;) {
      }
    }
  }

  FileStream* file_;
  const ContentVisitor& visitor_;
  Expansion expansion_;
  std::size_t members_ = 0;
};

}  // namespace

void unpack(const std::string& name, ByteStream& bytes, const ContentVisitor& visitor) {
  Descent(name, dynamic_cast<FileStream*>(&bytes), visitor).enter(name, bytes, 0);
}

}  // namespace diag
