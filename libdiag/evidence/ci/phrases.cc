#include "evidence/ci/phrases.h"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "core/strings.h"

namespace diag::ci {
namespace {

constexpr std::string_view kPhrasesTable = "ci_phrases";

// In the order of Wording.
constexpr std::string_view kWordingNames =
    "margin, filler, wrapper, gave-up, vague, reason, intro, quote, unfinished, cause, nested, "
    "sequel, section, claim, note, child, folded, took, deadline, flaky, assertion";

Wording wording_of(const Row& row) {
  const auto names = split(kWordingNames, ", ");
  const auto name = std::ranges::find(names, row.text("is"));
  if (name != names.end()) return static_cast<Wording>(name - names.begin());
  throw UserError(row.where, fmt::format("a phrase cannot be '{}'", row.text("is")),
                  fmt::format("it can be: {}", kWordingNames));
}

}  // namespace

// A log with no failure needs none of this.
struct Phrases::Compiled {
  std::once_flag once;
  std::optional<PatternSet> all;
  std::vector<std::optional<Pattern>> each;  // those that `after` serves
};

TableSpec Phrases::table() {
  return {std::string(kPhrasesTable),
          "Wordings that lead from a CI failure to its innermost message.",
          {{"pattern", Type::list, "sees a line with and without its margin", true,
            Column::Form::pattern},
           {"is", Type::text, fmt::format("one of {}", kWordingNames), true}}};
}

void Phrases::check(const Vocabulary& vocabulary) {
  for (const Row& row : vocabulary.rows(kPhrasesTable)) wording_of(row);
}

Phrases::Phrases(const Vocabulary& vocabulary) : compiled_(std::make_shared<Compiled>()) {
  for (const Row& row : vocabulary.rows(kPhrasesTable)) {
    const TextList& own = row.list("pattern");
    wordings_.insert(wordings_.end(), own.size(), wording_of(row));
    expressions_.insert(expressions_.end(), own.begin(), own.end());
  }
}

const Phrases::Compiled& Phrases::compiled() const {
  std::call_once(compiled_->once, [this] {
    compiled_->all.emplace(expressions_);
    compiled_->each.resize(expressions_.size());
    for (std::size_t index = 0; index < expressions_.size(); ++index) {
      const Wording wording = wordings_[index];
      if (wording == Wording::margin || wording == Wording::cause || wording == Wording::nested ||
          wording == Wording::took) {
        compiled_->each[index].emplace(expressions_[index]);
      }
    }
  });
  return *compiled_;
}

void Phrases::find(std::string_view text, Found& found) const {
  if (text.empty()) return;
  for (const int index : compiled().all->found_in(text)) found.add(wordings_[index]);
}

std::optional<std::string_view> Phrases::after(Wording wording, std::string_view text) const {
  const auto& each = compiled().each;
  for (std::size_t index = 0; index < each.size(); ++index) {
    if (wordings_[index] != wording || !each[index]) continue;
    if (const auto found = each[index]->search(text)) {
      return text.substr(found->front().data() + found->front().size() - text.data());
    }
  }
  return std::nullopt;
}

}  // namespace diag::ci
