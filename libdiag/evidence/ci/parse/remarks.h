#pragma once

#include <string_view>
#include <vector>

#include "evidence/ci/model.h"

namespace diag::ci {

// How much a line tells of why something failed.
enum class Weight { none, plain, hint, error, report };

// A line near a failure, read more closely than the lines that stream past.
struct Remark {
  const ShownLine* line = nullptr;
  std::string_view text;  // without margins and indent
  std::size_t indent = 0;
  LinePatterns::Match match;
  std::string_view matched;  // the text that `match` is of
  Phrases::Found wordings;
  Weight weight = Weight::none;
  bool introduced = false;  // the line before says that this one is its message

  bool is(Wording wording) const { return wordings.has(wording); }
  bool means(Meaning meaning) const {
    return match.pattern != nullptr && match.pattern->meaning == meaning;
  }
  bool is_wrapper() const {
    return is(Wording::intro) || ((is(Wording::wrapper) || is(Wording::gave_up)) && !has_reason());
  }
  bool is_vague() const { return is(Wording::vague) && !has_reason(); }
  bool has_reason() const { return is(Wording::reason) || match.explanation != nullptr; }
  // What comes before this line and what comes after are not one tool's complaint.
  bool is_boundary() const;
  const Category* category() const { return category_of(match.pattern); }
};

// The remarks of `lines`, which must outlive them. Lines of another stage than `stage` are blank.
std::vector<Remark> remarks_of(const std::vector<ShownLine>& lines, int stage,
                               const LinePatterns& patterns);

// What the pattern's groups make of the text.
Message message_of(const LinePattern* pattern, std::string_view text);

}  // namespace diag::ci
