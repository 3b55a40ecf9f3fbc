#include "evidence/ci/parse/remarks.h"

#include "core/strings.h"
#include "text/secrets.h"

namespace diag::ci {
namespace {

void strip_margins(Remark& remark, const Phrases& phrases) {
  constexpr int kMostMargins = 3;
  std::string_view text = remark.line->text;
  phrases.find(text, remark.wordings);
  for (int margin = 0; margin < kMostMargins && remark.is(Wording::margin); ++margin) {
    const auto rest = phrases.after(Wording::margin, text);
    if (!rest) break;
    text = *rest;
  }
  remark.text = trim(text);
  remark.indent = remark.line->text.size() - trim_left(text).size();
  if (remark.indent > 0) phrases.find(remark.text, remark.wordings);
}

// Most patterns begin with "^", so they miss what another tool has indented or labelled.
void match_inner_text(Remark& remark, const LinePatterns& patterns) {
  remark.match = remark.line->match;
  remark.matched = remark.line->text;
  if (remark.indent == 0 || remark.line->routine) return;
  const LinePatterns::Match inner = patterns.match(remark.text);
  if (inner.pattern == nullptr || is_from_runner(inner.pattern->meaning)) return;
  // A margin such as "[ERROR] " stands before every line of the outer tool.
  const bool is_margins = remark.is(Wording::margin) && remark.category() == nullptr;
  if (remark.match.pattern == nullptr || is_margins ||
      inner.pattern->meaning < remark.match.pattern->meaning) {
    remark.match = inner;
    remark.matched = remark.text;
  }
}

// "      ^~~~", which points into the source that is quoted above it.
bool is_pointer(std::string_view text) {
  return contains(text, "^") && text.find_first_not_of("^~ ") == std::string_view::npos;
}

Weight weight_of_meaning(const Remark& remark) {
  if (remark.match.pattern == nullptr) return remark.has_reason() ? Weight::hint : Weight::plain;
  switch (remark.match.pattern->meaning) {
    case Meaning::failure:
    case Meaning::summary: return Weight::report;
    case Meaning::flag:
    case Meaning::suspect:
    case Meaning::error: return Weight::error;
    case Meaning::hint: return remark.has_reason() ? Weight::error : Weight::hint;
    // "Warning: attempt 1 failed: 403 Forbidden"
    case Meaning::harmless: return remark.match.explanation ? Weight::hint : Weight::none;
    default: return Weight::none;
  }
}

Weight weight_of(const Remark& remark) {
  if (remark.text.empty() || remark.line->routine || remark.is(Wording::filler) ||
      remark.is(Wording::section) || remark.is(Wording::quote) || remark.is_wrapper()) {
    return Weight::none;
  }
  const Weight weight = weight_of_meaning(remark);
  if (remark.introduced) return std::max(weight, Weight::error);
  return remark.is_vague() ? std::min(weight, Weight::hint) : weight;
}

}  // namespace

bool Remark::is_boundary() const {
  // Indented text may be quoted source or a diff.
  if (is(Wording::section) && indent <= 1) return true;
  const LinePattern* own = text.empty() ? nullptr : line->match.pattern;
  return own != nullptr &&
         (is_from_runner(own->meaning) || own->meaning == Meaning::command ||
          own->meaning == Meaning::test_passed || own->meaning == Meaning::tool_passed ||
          own->meaning == Meaning::test_began);
}

std::vector<Remark> remarks_of(const std::vector<ShownLine>& lines, int stage,
                               const LinePatterns& patterns) {
  std::vector<Remark> remarks;
  remarks.reserve(lines.size());
  bool introduced = false;
  for (const ShownLine& line : lines) {
    Remark& remark = remarks.emplace_back(Remark{.line = &line});
    if (stage != 0 && line.stage != 0 && line.stage != stage) continue;
    strip_margins(remark, patterns.phrases());
    match_inner_text(remark, patterns);
    if (!remark.text.empty() && !remark.is(Wording::filler)) {
      remark.introduced = introduced && !remark.is_boundary() && !remark.means(Meaning::harmless) &&
                          !line.means(Meaning::test_name);
      introduced = remark.is(Wording::intro);
    }
    remark.weight = weight_of(remark);
    if (is_pointer(remark.text) && remarks.size() > 1) {
      Remark& source = remarks[remarks.size() - 2];
      if (source.weight != Weight::report && source.category() == nullptr)
        source.weight = Weight::none;
    }
  }
  return remarks;
}

Message message_of(const LinePattern* pattern, std::string_view text) {
  constexpr std::size_t kLongestMessage = 240;
  Message message;
  if (pattern != nullptr) {
    message = {pattern->capture("message", text), pattern->capture("path", text),
               pattern->capture("line", text), pattern->tool};
  }
  if (message.text.empty()) message.text = clip(trim(text), kLongestMessage);
  return message;
}

}  // namespace diag::ci
