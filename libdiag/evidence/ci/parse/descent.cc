// Goes from the line at which a failure was found to its innermost message.
//
// Tools run tools, and each adds a line that says only that the one within has failed. From any
// line there are three ways down, which are taken for as long as one is open:
//
//   causes   follow "Caused by:" and its like to the last, or a Python traceback to the first;
//   below    from a wrapper into the output that it quotes or announces;
//   above    from a wrapper to the errors that came just before it, within the same task.
//
//   1  > Task :tidy                              section
//   2  error: nothing to tidy                    error, but another task's
//   3  > Task :stock FAILED                      section and wrapper
//   4  stock: shelves.csv has no column 'price'  reason
//   5  * What went wrong:                        intro; the start
//   6  Execution failed for task ':stock'.       wrapper
//   7  > Process 'python3' finished with exit 1  nested and wrapper
//
// The causes of line 5 end at line 7, which is a wrapper with nothing below it. Above it lies the
// failed task, whose weightiest line is 4. A failed test starts from its message, and goes further
// only if that has causes or is about a subprocess's status.

#include "evidence/ci/parse/descent.h"

#include <algorithm>

#include "core/strings.h"

namespace diag::ci {
namespace {

using Index = std::size_t;

// In lines that have some weight.
constexpr int kFarthestError = 60;
constexpr int kFarthestHint = 10;
constexpr int kNear = 6;
constexpr int kAdjacent = 3;

// "> " also quotes, so it marks a cause only below a line that calls for one.
bool is_nest(const Remark& remark) {
  return remark.introduced || remark.is(Wording::wrapper) || remark.is(Wording::vague) ||
         remark.is(Wording::nested);
}

bool speaks_of_trouble(const Remark& claim) {
  if (claim.is(Wording::assertion) || claim.is(Wording::unfinished)) return true;
  if (claim.is(Wording::note)) return claim.is(Wording::reason) || claim.is(Wording::vague);
  return claim.weight != Weight::plain;
}

class Descent {
 public:
  Descent(const std::vector<Remark>& remarks, Index start, const Category* category,
          const Phrases& phrases)
      : remarks_(remarks),
        phrases_(phrases),
        start_(start),
        at_(start),
        top_(start),
        end_(remarks.size()),
        category_(category),
        in_test_(category != nullptr && category->name == kTestCategory) {}

  Innermost run() {
    constexpr int kDeepest = 4;
    has_wrappers_category_ = says_nothing(start_);
    if (in_test_ && !go_to_claim()) return without_message();
    for (int depth = 0; depth < kDeepest; ++depth) {
      follow_causes();
      follow_sequels();
      if (!leave_wrapper()) break;
    }
    if (in_test_ && at_ == start_ && !here().is(Wording::claim)) return without_message();
    Innermost found{at_, message_at(at_), {}, category_, is_doubtful_};
    if (outer_ && *outer_ != at_) {
      Message outer = message_at(*outer_);
      if (contains(outer.text, found.message.text) || here().is_wrapper()) {
        found.message = std::move(outer);
      } else {
        found.outer_message = std::move(outer.text);
      }
    }
    return found;
  }

 private:
  struct Pick {
    Index index = 0;
    Weight weight = Weight::none;
    bool is_far = false;  // other output stands between it and the wrapper
  };

  const Remark& here() const { return remarks_[at_]; }

  Innermost without_message() const {
    Message message = message_at(start_);
    message.text.clear();
    return {start_, std::move(message), {}, category_};
  }

  bool says_nothing(Index index) const {
    const Remark& remark = remarks_[index];
    return remark.is_wrapper() || remark.line->routine || index == about_child_ ||
           (index == start_ && remark.is(Wording::filler));
  }

  void go_to(Index index) {
    if (!outer_ && !says_nothing(at_)) outer_ = at_;
    const Category* inner = remarks_[index].category();
    if (inner != nullptr && !in_test_ && (category_ == nullptr || has_wrappers_category_)) {
      category_ = inner;
      has_wrappers_category_ = says_nothing(index);
    }
    at_ = index;
    top_ = std::min(top_, index);
  }

  // A test's report ends where the next test's begins.
  Index end_of_report() const {
    const LinePattern* header = nullptr;
    std::string own;
    for (Index index = start_; index < remarks_.size(); ++index) {
      const ShownLine& line = *remarks_[index].line;
      if (index > start_ && (remarks_[index].is_boundary() || line.means(Meaning::verdict)))
        return index;
      if (!line.means(Meaning::failure) && !line.means(Meaning::summary) &&
          !line.means(Meaning::test_name)) {
        continue;
      }
      const std::string test = line.match.pattern->capture("test", line.text);
      if (line.match.pattern == header && !test.starts_with(own)) return index;
      if (header == nullptr && !test.empty()) {
        header = line.match.pattern;
        own = test;
      }
    }
    return remarks_.size();
  }

  bool is_claim(Index index) const {
    const Remark& remark = remarks_[index];
    if (remark.weight == Weight::none && !remark.is_wrapper()) return false;
    return remark.is(Wording::claim) ||
           (remark.introduced && !remark.is(Wording::intro) && remark.weight != Weight::report);
  }

  // The first that speaks of trouble. Where a runner shows a test's notes alike, else the last.
  std::optional<Index> claim_among(Index first, Index end) const {
    std::optional<Index> last;
    for (Index index = first; index < end; ++index) {
      if (!is_claim(index)) continue;
      if (speaks_of_trouble(remarks_[index])) return index;
      last = index;
    }
    return last;
  }

  std::optional<Index> find_claim() const {
    // What comes just before a passing test's verdict is that test's own output.
    const bool ends_in_pass = end_ < remarks_.size() && remarks_[end_].means(Meaning::test_passed);
    const Index end = ends_in_pass ? std::min<Index>(end_, start_ + kNear) : end_;
    if (const auto claim = claim_among(start_, end)) return claim;
    // `go test -v` prints the message as it happens, before the test's verdict.
    for (Index index = start_; index-- > 0;) {
      if (remarks_[index].means(Meaning::test_began)) return claim_among(index, start_);
      if (remarks_[index].is_boundary()) break;
    }
    return std::nullopt;
  }

  bool go_to_claim() {
    end_ = end_of_report();
    const std::optional<Index> claim = find_claim();
    if (!claim && !here().is(Wording::child)) return false;
    at_ = claim.value_or(start_);
    top_ = std::min(at_, start_);
    if (at_ < start_) end_ = start_;
    // The assertion's source is quoted just above or a little below.
    const Index last = std::min<Index>(at_ + kFarthestHint, end_);
    for (Index index = std::max(top_, at_ - std::min<Index>(at_, 1)); index < last; ++index) {
      const Remark& remark = remarks_[index];
      const bool is_part = index < at_ + kAdjacent || remark.text.starts_with('>');
      if (is_part && remark.is(Wording::child) && !here().has_reason()) about_child_ = at_;
    }
    return true;
  }

  void follow_causes() {
    const Index head = at_;
    std::optional<std::size_t> nesting;
    for (Index index = head + 1; index < end_; ++index) {
      const Remark& remark = remarks_[index];
      if (remark.text.empty() || remark.is(Wording::filler)) continue;
      if (remark.is_boundary()) return;
      if (remark.is(Wording::nested)) {
        // Of several causes side by side, the first.
        if (nesting ? remark.indent <= *nesting : !is_nest(here())) return;
        nesting = remark.indent;
      }
      if (remark.is(Wording::nested) || remark.is(Wording::cause) ||
          (remark.introduced && here().is(Wording::intro))) {
        go_to(index);
      } else if (remark.indent <= remarks_[head].indent) {
        return;
      }
    }
  }

  // The last line before `index` that is not part of a traceback's body.
  std::optional<Index> above_trace(Index index) const {
    const std::size_t indent = remarks_[index].indent;
    while (index-- > 0) {
      const Remark& remark = remarks_[index];
      if (remark.is(Wording::sequel) || remark.is_boundary()) return index;
      if (!remark.text.empty() && !remark.is(Wording::filler) && remark.indent <= indent)
        return index;
    }
    return std::nullopt;
  }

  void follow_sequels() {
    while (const auto sequel = above_trace(at_)) {
      const auto earlier = above_trace(*sequel);
      if (!remarks_[*sequel].is(Wording::sequel) || !earlier) return;
      if (remarks_[*earlier].weight < Weight::error && !remarks_[*earlier].is_wrapper()) return;
      go_to(*earlier);
    }
  }

  bool leave_wrapper() {
    const bool empty = says_nothing(at_);
    if (!empty && !here().is_vague()) return false;
    const Pick below = pick_below();
    const Pick above = pick_above(empty ? kFarthestError : kAdjacent);
    const bool goes_below =
        below.weight >= above.weight || (in_test_ && below.weight > Weight::none);
    const Pick& pick = goes_below ? below : above;
    const bool needs_error = !empty || (in_test_ && !goes_below);
    const bool has_reason = pick.weight > Weight::none && remarks_[pick.index].has_reason();
    if (pick.weight < (needs_error && !has_reason ? Weight::error : Weight::plain)) return false;
    // A report that names the command is better than an error that the step may have survived.
    if (pick.is_far && (in_test_ || (at_ == start_ && here().means(Meaning::failure))))
      return false;
    is_doubtful_ = !goes_below && (pick.weight < Weight::error || pick.is_far);
    // Such a line may be about anything, so the wrapper is told too.
    if ((pick.weight == Weight::plain || pick.is_far) && !outer_ && here().is_wrapper() &&
        !in_test_) {
      outer_ = at_;
      has_wrappers_category_ = false;
    }
    go_to(pick.index);
    return true;
  }

  // The weightiest line of a range. Of errors the first counts; of plain lines, the last words.
  Pick best_of(Index first, Index end) const {
    Pick best;
    for (Index index = first; index < end; ++index) {
      const Weight weight = index == outer_ ? Weight::none : remarks_[index].weight;
      if (weight > best.weight || (weight == best.weight && weight == Weight::plain))
        best = {index, weight};
    }
    return best;
  }

  Pick pick_below() const {
    bool announces = in_test_ || here().is(Wording::filler) || here().text.ends_with(':') ||
                     here().is(Wording::section);
    bool adjacent = here().is(Wording::child);
    Index end = at_ + 1;
    for (; end < end_; ++end) {
      const Remark& remark = remarks_[end];
      if (remark.is_boundary() || remark.line->means(Meaning::verdict)) break;
      announces = announces || remark.is(Wording::quote);
      adjacent = adjacent && !remark.text.empty();
      if (!announces && !adjacent && remark.weight > Weight::none && remark.indent <= here().indent)
        break;
    }
    Pick pick = best_of(at_ + 1, end);
    // What a wrapper quotes is about its failure, which a line that merely precedes it may not be.
    if (pick.weight == Weight::plain && says_nothing(at_)) pick.weight = Weight::hint;
    return pick;
  }

  // A build tool sums up at its end, after other tasks have run.
  Pick pick_in_failed_section() const {
    Index header = top_;
    while (header-- > 0) {
      if (remarks_[header].is(Wording::section) && remarks_[header].is_wrapper()) break;
    }
    if (header >= top_) return {};
    Index end = header + 1;
    while (end < top_ && !remarks_[end].is(Wording::section)) ++end;
    const Pick own = pick_before(end, kFarthestError);
    if (own.weight > Weight::none) return own;
    // Output that came before the task's end stands under a header of its own.
    Index earlier = header;
    while (earlier > 0 && !remarks_[earlier - 1].is(Wording::section)) --earlier;
    const bool is_same =
        earlier > 0 && remarks_[header].text.starts_with(remarks_[earlier - 1].text);
    return is_same ? pick_before(header, kFarthestError) : Pick();
  }

  Pick pick_above(int farthest) const {
    const Pick in_section = farthest == kFarthestError ? pick_in_failed_section() : Pick();
    if (in_section.weight > Weight::none) return {in_section.index, in_section.weight};
    return pick_before(top_, farthest);
  }

  // The best line of the last run of trouble before `end`, or else the last words.
  Pick pick_before(Index end, int farthest) const {
    Pick last_words;
    Pick last_hint;
    int distance = 0;
    for (Index index = end; index-- > 0 && distance < farthest;) {
      const Remark& remark = remarks_[index];
      if (remark.is_boundary()) break;
      if (remark.weight == Weight::none) continue;
      const bool is_near_reason = distance < kAdjacent && remark.has_reason();
      if (remark.weight >= Weight::error || is_near_reason) {
        Pick pick = best_of(run_before(index), index + 1);
        pick.is_far =
            distance > kNear && pick.weight < Weight::report && !here().is(Wording::gave_up);
        const Category* category = remarks_[pick.index].category();
        if (pick.is_far && category != nullptr && category->survivable) break;
        return pick;
      }
      if (distance == 0) last_words = {index, Weight::plain};
      if (remark.weight == Weight::hint && last_hint.weight == Weight::none &&
          distance < kFarthestHint) {
        last_hint = {index, Weight::hint};
      }
      // An indented line goes on with the one before it.
      if (remark.indent == 0 || remark.is(Wording::margin) || distance == 0) ++distance;
    }
    return last_hint.weight > Weight::none ? last_hint : last_words;
  }

  // Where the run of errors begins that ends at `last`.
  Index run_before(Index last) const {
    Index first = last;
    int gap = 0;
    for (Index index = last; index-- > 0 && gap < kAdjacent;) {
      const Remark& remark = remarks_[index];
      if (remark.is_boundary()) break;
      if (remark.weight >= Weight::error) {
        first = index;
        gap = 0;
      } else if (remark.weight > Weight::none && remark.indent <= remarks_[last].indent) {
        ++gap;
      }
    }
    return first;
  }

  // Whether its tool may have broken this line at the terminal's width.
  bool is_folded(Index index) const {
    constexpr std::size_t kShortestFullLine = 50;
    const Remark& remark = remarks_[index];
    const auto folds = [](const Remark& above) { return above.is(Wording::folded); };
    return remark.indent > 0 && remark.line->text.size() >= kShortestFullLine &&
           !remark.text.ends_with('.') && std::any_of(remarks_.data(), &remark, folds);
  }

  std::string rest_of_message(Index index) const {
    constexpr Index kMostLines = 4;
    const bool unfinished =
        remarks_[index].is(Wording::unfinished) || remarks_[index].text.ends_with(':');
    std::string rest;
    for (Index next = index + 1; next <= index + kMostLines && next < end_; ++next) {
      const Remark& remark = remarks_[next];
      if (unfinished && next == index + 1 && remark.text.empty()) continue;
      if (remark.weight == Weight::none || remark.is(Wording::cause)) break;
      if (!unfinished && (!is_folded(next - 1) || remark.indent < remarks_[index].indent)) break;
      rest.append(" ").append(remark.text);
    }
    return rest;
  }

  Message message_at(Index index) const {
    const Remark& remark = remarks_[index];
    Message message = message_of(remark.match.pattern, remark.matched);
    if (message.text == message_of(nullptr, remark.matched).text) {
      std::string_view text = remark.text;
      for (const Wording link : {Wording::nested, Wording::cause}) {
        const auto rest = phrases_.after(link, text);
        if (rest && !rest->empty()) text = *rest;
      }
      message.text = message_of(nullptr, text).text;
    }
    if (const std::string rest = rest_of_message(index); !rest.empty()) {
      message.text = message_of(nullptr, message.text + rest).text;
    }
    if (index + 1 < remarks_.size() && remarks_[index + 1].means(Meaning::place)) {
      const Remark& place = remarks_[index + 1];
      message.path = place.match.pattern->capture("path", place.matched);
      message.line = place.match.pattern->capture("line", place.matched);
    }
    return message;
  }

  const std::vector<Remark>& remarks_;
  const Phrases& phrases_;
  Index start_;
  Index at_;
  Index top_;  // the highest line visited
  Index end_;
  const Category* category_;
  bool in_test_;
  std::optional<Index> outer_;        // the first line on the way that said something
  std::optional<Index> about_child_;  // a test's message that only compares an exit status
  bool has_wrappers_category_ = false;
  bool is_doubtful_ = false;
};

}  // namespace

Innermost descend(const std::vector<Remark>& remarks, std::size_t start, const Category* category,
                  const Phrases& phrases) {
  return Descent(remarks, start, category, phrases).run();
}

}  // namespace diag::ci
