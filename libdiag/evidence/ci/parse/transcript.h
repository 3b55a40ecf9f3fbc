#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/fact.h"
#include "evidence/ci/model.h"

namespace diag::ci {

inline constexpr LineNumber kExcerptLines = 30;
// How far from a failure's line its innermost message is looked for.
inline constexpr LineNumber kReach = 200;

// A place in a transcript. The lines around it are copied only when the transcript is about to drop
// them.
struct Bookmark {
  std::int64_t index = 0;
  const LinePattern* pattern = nullptr;
  std::vector<ShownLine> saved;
};

// The latest lines of a step.
class Transcript {
 public:
  void add(const LineContext& context, std::string_view text, LinePatterns::Match match);
  void clear() { size_ = 0; }

  std::int64_t size() const { return size_; }
  const ShownLine& last_line() const { return at(size_ - 1); }
  Bookmark mark_last_line() const { return mark(size_ - 1); }
  // Of one of the last few lines.
  Bookmark mark(std::int64_t index) const { return {index, at(index).match.pattern}; }

  // Must see every bookmark after every line.
  void preserve(Bookmark& mark) const {
    if (is_about_to_drop(mark)) mark.saved = around(mark);
  }
  bool is_about_to_drop(const Bookmark& mark) const { return size_ == mark.index + kReach; }

  const ShownLine& line_at(const Bookmark& mark) const;
  // The lines within reach of the marked one.
  std::vector<ShownLine> around(const Bookmark& mark) const;

 private:
  static constexpr std::size_t kKept = 512;
  static_assert(kKept >= 2 * kReach);

  const ShownLine& at(std::int64_t index) const {
    return ring_[static_cast<std::size_t>(index) % kKept];
  }

  std::vector<ShownLine> ring_;  // grows to kKept
  std::int64_t size_ = 0;
};

}  // namespace diag::ci
