#include "text/pattern.h"

#include <fmt/core.h>
#include <re2/re2.h>
#include <re2/set.h>

#include <algorithm>

#include "core/error.h"
#include "core/strings.h"
#include "text/branches.h"
#include "text/lazy_pattern.h"
#include "text/text_sieve.h"

namespace diag {
namespace {

RE2::Options byte_options() {
  RE2::Options options(RE2::Latin1);
  options.set_log_errors(false);
  options.set_max_mem(std::int64_t{64} << 20);
  return options;
}

// Logs need not be UTF-8, so patterns match bytes, which serves for plain text in any script. It
// does not for \p{Greek}, \x{3b1}, or a character beyond ASCII in a class, repeated or without
// case.
bool needs_characters(std::string_view expression) {
  bool in_class = false;
  for (std::size_t at = 0; at < expression.size(); ++at) {
    const std::string_view rest = expression.substr(at + 1);
    const char c = expression[at];
    if (c == '\\') {
      if (rest.starts_with('p') || rest.starts_with('P') || rest.starts_with("x{")) return true;
      ++at;
    } else if (c == '[' && in_class && rest.starts_with(':')) {
      at += std::min(rest.find(']'), rest.size()) + 1;
    } else if (c == '[' || c == ']') {
      in_class = c == '[';
    } else if (static_cast<unsigned char>(c) > 0x7f) {
      const bool repeated = rest.substr(0, 1).find_first_of("*+?{") == 0;
      if (in_class || repeated || expression.find("(?i") < at) return true;
    }
  }
  return false;
}

RE2::Options options_for(std::string_view expression) {
  RE2::Options options = byte_options();
  if (needs_characters(expression)) options.set_encoding(RE2::Options::EncodingUTF8);
  return options;
}

// "^.*" is anchored in name only, and would have the whole set read every line to its end.
bool gives_up_early(const Branch& branch) {
  return branch.anchored && !contains(branch.expression, "^.") &&
         !contains(branch.expression, "^[^");
}

re2::StringPiece piece(std::string_view text) {
  return {text.data(), text.size()};
}

UserError bad_expression(std::string_view expression, std::string_view reason) {
  return UserError(fmt::format("'{}' is not an RE2 expression: {}", expression, reason));
}

}  // namespace

Pattern::Pattern(std::string_view expression)
    : compiled_(std::make_shared<RE2>(piece(expression), options_for(expression))) {
  if (!compiled_->ok()) throw bad_expression(expression, compiled_->error());
}

bool Pattern::found_in(std::string_view text) const {
  return compiled_->Match(piece(text), 0, text.size(), RE2::UNANCHORED, nullptr, 0);
}

std::optional<std::vector<std::string_view>> Pattern::search(std::string_view text) const {
  const int count = compiled_->NumberOfCapturingGroups() + 1;
  std::vector<re2::StringPiece> pieces(count);
  if (!compiled_->Match(piece(text), 0, text.size(), RE2::UNANCHORED, pieces.data(), count)) {
    return std::nullopt;
  }
  std::vector<std::string_view> groups;
  groups.reserve(pieces.size());
  for (const auto& group : pieces) groups.emplace_back(group.data(), group.size());
  return groups;
}

std::vector<Pattern::Group> Pattern::named_groups() const {
  std::vector<Group> groups;
  for (const auto& [index, name] : compiled_->CapturingGroupNames()) {
    groups.push_back({name, static_cast<std::size_t>(index)});
  }
  return groups;
}

// RE2 reads about 300 MB/s, and compiling hundreds of expressions would be most of a small run.
// So an expression that needs some plain text is tried, and compiled, only where that text stands.
struct PatternSet::Compiled {
  class Unsifted {
   public:
    explicit Unsifted(RE2::Anchor anchor) : set_(byte_options(), anchor) {}

    void add(const std::string& expression, int index) {
      std::string reason;
      if (set_.Add(expression, &reason) < 0) throw bad_expression(expression, reason);
      indexes_.push_back(index);
    }

    void compile() {
      if (indexes_.empty() || set_.Compile()) return;
      throw UserError("the rules' patterns are too large to compile");
    }

    void match(std::string_view text, std::vector<int>& found) const {
      // Asking whether any matches is quicker than asking which.
      if (indexes_.empty() || !run(text, nullptr)) return;
      std::vector<int> own;
      run(text, &own);
      for (const int position : own) found.push_back(indexes_[position]);
    }

   private:
    bool run(std::string_view text, std::vector<int>* positions) const {
      RE2::Set::ErrorInfo error{};
      if (set_.Match(piece(text), positions, &error)) return true;
      if (error.kind == RE2::Set::kNoError) return false;
      throw UserError("the rules' patterns need more memory than RE2 is given");
    }

    RE2::Set set_;
    std::vector<int> indexes_;
  };

  void add(const std::string& expression) {
    const int index = static_cast<int>(each.size());
    each.emplace_back(expression);
    if (needs_characters(expression)) {
      by_character.push_back(index);
      return;
    }
    for (const Branch& branch : branches_of(expression)) {
      // Short texts are common words, and the anchored set reads each line's start anyway.
      const std::size_t shortest = gives_up_early(branch) ? Coarse::kShortest : Fine::kShortest;
      const auto too_short = [&](const std::string& text) { return text.size() < shortest; };
      if (branch.texts.empty() || std::ranges::any_of(branch.texts, too_short)) {
        (branch.anchored ? anchored : anywhere).add(branch.expression, index);
        continue;
      }
      for (const std::string& text : branch.texts) {
        text.size() < Coarse::kShortest ? fine.add(text, index) : coarse.add(text, index);
      }
    }
  }

  using Coarse = TextSieve<std::uint64_t, 4>;
  using Fine = TextSieve<std::uint32_t, 2>;

  std::vector<LazyPattern> each;
  std::vector<int> by_character;  // the sieves and sets know only bytes, so these are always tried
  Coarse coarse;
  Fine fine;
  Unsifted anchored{RE2::ANCHOR_START};  // gives up after a line's first few bytes
  Unsifted anywhere{RE2::UNANCHORED};
};

PatternSet::PatternSet(const std::vector<std::string>& expressions) {
  if (expressions.empty()) return;
  auto compiled = std::make_shared<Compiled>();
  for (const std::string& expression : expressions) compiled->add(expression);
  compiled->anchored.compile();
  compiled->anywhere.compile();
  compiled_ = std::move(compiled);
}

std::vector<int> PatternSet::found_in(std::string_view text) const {
  std::vector<int> found;
  if (!compiled_) return found;
  found = compiled_->by_character;
  compiled_->coarse.sift(text, found);
  compiled_->fine.sift(text, found);
  std::erase_if(found, [&](int index) { return !compiled_->each[index]->found_in(text); });
  compiled_->anchored.match(text, found);
  compiled_->anywhere.match(text, found);
  if (found.size() < 2) return found;
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

}  // namespace diag
