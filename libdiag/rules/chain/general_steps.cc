#include "rules/chain/general_steps.h"

#include <algorithm>
#include <map>
#include <set>

#include "rules/by_place.h"

namespace diag::rules {
namespace {

bool is_set(const MatchedFinding& found, std::string_view flag) {
  const auto* value = found.finding.values[flag].as<bool>();
  return value != nullptr && *value;
}

bool is_impact(const MatchedFinding& found) {
  return is_general(found) && found.finding.values["severe"].known();
}

bool made_of_same_records(const MatchedFinding& general, const MatchedFinding& sharp) {
  constexpr std::chrono::seconds kTogether(1);
  const auto* events = general.finding.values["events"].as<TextList>();
  if (events == nullptr || general.finding.observer != sharp.finding.observer) return false;
  if (std::ranges::find_first_of(*events, sharp.fact_types) == events->end()) return false;
  const Span& one = general.finding.span;
  const Span& other = sharp.finding.span;
  return !one.start || !other.start ||
         (*one.start <= *latest(other.start, other.end) + kTogether &&
          *other.start <= *one.end + kTogether);
}

class Sharpener {
 public:
  Sharpener(std::vector<MatchedFinding>& found, std::vector<Link>& links)
      : found_(found), links_(links), dropped_(found.size()) {
    for (std::size_t index = 0; index < found.size(); ++index) {
      const Finding& finding = found[index].finding;
      if (is_general(found[index]) || found[index].rule->suspect ||
          finding.severity == Severity::info)
        continue;
      sharp_at_.add(finding.observer, index);
      const Place about = place_of(finding.about);
      if (about != finding.observer) sharp_at_.add(about, index);
    }
    for (std::size_t at = 0; at < links.size(); ++at) {
      into_[links[at].effect].push_back(at);
      out_of_[links[at].cause].push_back(at);
      by_rule_.push_back(!is_general(found[links[at].effect]));
      if (is_set(found[links[at].effect], "quotes")) quoted_.insert(at);
    }
  }

  void run() {
    for (std::size_t index = 0; index < found_.size(); ++index) give_way(index);
    drop_links_that_rules_know_better();
    for (std::size_t index = 0; index < found_.size(); ++index) {
      if (is_general(found_[index]) && !dropped_[index] && !has_firm_cause(index))
        hang_on_known_fault(index);
    }
    for (const auto& [general, sharp] : complaints_) hang_on_peer(general, sharp);
    for (std::size_t index = found_.size(); index-- > 0;) drop_if_it_leads_nowhere(index);
    remove_dropped();
  }

 private:
  static constexpr std::size_t kNone = SIZE_MAX;

  bool is_live(std::size_t link) const {
    return links_[link].cause != kNone && links_[link].cause != links_[link].effect;
  }
  bool has_cause(std::size_t index) {
    return std::ranges::any_of(into_[index], [&](std::size_t at) { return is_live(at); });
  }

  bool has_firm_cause(std::size_t index) {
    return std::ranges::any_of(into_[index],
                               [&](std::size_t at) { return is_live(at) && !links_[at].weak; });
  }

  void add_link(std::size_t cause, std::size_t effect, bool weak, std::string because) {
    into_[effect].push_back(links_.size());
    out_of_[cause].push_back(links_.size());
    by_rule_.push_back(false);
    links_.push_back(
        {.cause = cause, .effect = effect, .weak = weak, .because = std::move(because)});
  }

  void move_causes(std::size_t from, std::size_t to) {
    for (const std::size_t at : std::exchange(into_[from], {})) {
      links_[at].effect = to;
      into_[to].push_back(at);
    }
  }

  void move_effects(std::size_t from, std::size_t to) {
    for (const std::size_t at : std::exchange(out_of_[from], {})) {
      if (links_[at].cause == kNone) continue;
      links_[at].cause = to;
      out_of_[to].push_back(at);
    }
  }

  void give_way(std::size_t index) {
    const MatchedFinding& general = found_[index];
    if (!general.finding.values["events"].known() ||
        !(is_general(general) || general.rule->suspect))
      return;
    std::optional<std::size_t> best;
    const auto rank = [&](std::size_t at) {
      // Among equals, one that only cites these records beside others is their cause.
      return std::tuple(found_[at].finding.severity, found_[at].rule->role == Role::cause,
                        found_[at].fact_types.size() == 1);
    };
    for (const std::size_t sharp : sharp_at_.at(general.finding.observer)) {
      if (made_of_same_records(general, found_[sharp]) && (!best || rank(sharp) > rank(*best)))
        best = sharp;
    }
    if (!best) return;
    move_causes(index, *best);
    MatchedFinding& known = found_[*best];
    // What only a log's complaint shows is an effect of whatever did not answer.
    known.points_outward =
        known.rule->role != Role::cause && known.fact_types.size() == 1 &&
        (general.finding.values.text("sort") == "outward" || is_set(general, "outward"));
    if (known.points_outward) complaints_.emplace_back(index, *best);
    if (is_impact(general)) {
      add_link(*best, index, false, "these are the records that show it");
      return;
    }
    move_effects(index, *best);
    dropped_[index] = true;
    Finding& sharp = found_[*best].finding;
    const std::string_view frame = general.finding.values.text("frame");
    if (!frame.empty() && !sharp.values["frame"].known()) sharp.values.set("frame", frame);
  }

  // A first cause needs none, except the process that it was quoted from.
  void drop_links_that_rules_know_better() {
    for (std::size_t at = 0; at < links_.size(); ++at) {
      Link& link = links_[at];
      if (by_rule_[at] || !is_live(at) || is_general(found_[link.effect])) continue;
      const MatchedFinding& effect = found_[link.effect];
      const MatchedFinding& cause = found_[link.cause];
      const bool explained = std::ranges::any_of(
          into_[link.effect], [&](std::size_t other) { return by_rule_[other] && is_live(other); });
      const bool elsewhere = cause.finding.observer != effect.finding.observer;
      const bool is_first = effect.rule->role == Role::cause || effect.rule->conclusive;
      const bool repeats = effect.rule == cause.rule && effect.finding.values["what"].known() &&
                           effect.finding.values.text("what") == cause.finding.values.text("what");
      const bool quoted = elsewhere && (quoted_.contains(at) ||
                                        (!link.weak && (repeats || is_set(cause, "self_evident"))));
      if (!quoted && (explained || is_first)) link.cause = kNone;
    }
  }

  std::set<std::size_t> effects_of(std::size_t index) {
    std::set<std::size_t> reached;
    for (std::vector<std::size_t> pending = {index}; !pending.empty();) {
      const std::size_t cause = pending.back();
      pending.pop_back();
      for (const std::size_t at : out_of_[cause]) {
        if (is_live(at) && reached.insert(links_[at].effect).second)
          pending.push_back(links_[at].effect);
      }
    }
    return reached;
  }

  // The latest of the findings on its own process, or on the peer that it names, that came in time.
  std::optional<std::size_t> known_fault_behind(std::size_t index, const Node& on) {
    const MatchedFinding& general = found_[index];
    const bool says_nothing = general.finding.values.text("sort") != "error";
    const std::vector<std::size_t> known = sharp_at_.at(place_of(on));
    if (known.empty()) return std::nullopt;
    const std::set<std::size_t> effects = effects_of(index);
    std::optional<std::size_t> best;
    const auto depth = [&](std::size_t at) {
      return std::tuple(has_cause(at), found_[at].finding.severity, at);
    };
    for (const std::size_t sharp : known) {
      const MatchedFinding& cause = found_[sharp];
      const bool disables =
          cause.rule->has_tag("ends-process") || cause.rule->has_tag("freezes-process");
      const bool grave = cause.finding.severity == Severity::critical || has_cause(sharp) ||
                         (says_nothing && disables);
      if (!grave || cause.rule->role >= Role::symptom || effects.contains(sharp) ||
          !(same(cause.finding.about, on) || cause.finding.observer == on.place) ||
          in_order(cause.finding, general.finding, kDefaultWithin, kDefaultSlack) == Truth::no) {
        continue;
      }
      if (!best || depth(sharp) > depth(*best)) best = sharp;
    }
    return best;
  }

  // A stall quotes only its last work, so the error that joins it to a peer stays a step.
  bool explains_stall(std::size_t index) {
    return !is_impact(found_[index]) && std::ranges::any_of(out_of_[index], [&](std::size_t at) {
      return is_live(at) && found_[links_[at].effect].finding.values.text("sort") == "stalled";
    });
  }

  void hang_on_known_fault(std::size_t index) {
    const MatchedFinding& general = found_[index];
    if (is_set(general, "self_evident") || general.finding.values.text("sort") == "stop") return;
    const auto* likely = general.finding.values["likely_peer"].as<Node>();
    const auto* peer = likely != nullptr ? likely : general.finding.values["peer"].as<Node>();
    const auto on_peer = peer != nullptr ? known_fault_behind(index, *peer) : std::nullopt;
    const auto fault = on_peer ? on_peer : known_fault_behind(index, general.finding.about);
    if (!fault) return;
    for (const std::size_t at : std::exchange(into_[index], {})) links_[at].cause = kNone;
    std::string because = "the same process at the same time; nothing more joins them";
    if (on_peer)
      because = (likely != nullptr ? "its port, its product or an earlier error points to "
                                   : "the error names ") +
                found_[*fault].finding.host();
    if (on_peer && explains_stall(index)) {
      add_link(*fault, index, likely != nullptr, because);
      return;
    }
    if (is_impact(general)) add_link(*fault, index, false, because);
    for (const std::size_t at : is_impact(general) ? into_[index] : out_of_[index]) {
      // What follows on another host keeps its own reason.
      if (found_[links_[at].effect].finding.observer.host != general.finding.observer.host)
        continue;
      links_[at].because = because;
      links_[at].only_coincides = !on_peer;
      links_[at].weak = links_[at].weak || (on_peer && likely != nullptr);
    }
    if (is_impact(general)) return;
    move_effects(index, *fault);
    dropped_[index] = true;
  }

  // A rule's finding that only says that a peer did not answer follows from that peer's fault.
  void hang_on_peer(std::size_t general, std::size_t sharp) {
    const Fields& values = found_[general].finding.values;
    const auto* peer = values[values["likely_peer"].known() ? "likely_peer" : "peer"].as<Node>();
    if (peer == nullptr || has_cause(sharp)) return;
    const auto fault = known_fault_behind(general, *peer);
    if (!fault || *fault == sharp || effects_of(sharp).contains(*fault)) return;
    add_link(*fault, sharp, true, "its errors point to " + found_[*fault].finding.host());
  }

  // A step on the way back to an impact that has found a better cause.
  void drop_if_it_leads_nowhere(std::size_t index) {
    if (!is_general(found_[index]) || is_impact(found_[index]) || dropped_[index]) return;
    if (std::ranges::any_of(out_of_[index], [&](std::size_t at) { return is_live(at); })) return;
    dropped_[index] = true;
    for (const std::size_t at : into_[index]) links_[at].cause = kNone;
  }

  void remove_dropped() {
    std::vector<std::size_t> moved_to(found_.size());
    std::vector<MatchedFinding> kept;
    for (std::size_t index = 0; index < found_.size(); ++index) {
      moved_to[index] = kept.size();
      if (!dropped_[index]) kept.push_back(std::move(found_[index]));
    }
    std::set<std::pair<std::size_t, std::size_t>> pairs;
    std::vector<Link> live;
    for (const bool ruled : {true, false}) {
      for (std::size_t at = 0; at < links_.size(); ++at) {
        const Link& link = links_[at];
        if (by_rule_[at] != ruled || !is_live(at) || dropped_[link.cause] ||
            dropped_[link.effect] || !pairs.emplace(link.cause, link.effect).second)
          continue;
        Link& moved = live.emplace_back(link);
        moved.cause = moved_to[link.cause];
        moved.effect = moved_to[link.effect];
      }
    }
    found_ = std::move(kept);
    links_ = std::move(live);
  }

  std::vector<MatchedFinding>& found_;
  std::vector<Link>& links_;
  std::vector<bool> dropped_;
  std::vector<bool> by_rule_;     // beside `links_`: not of the general method's making
  std::set<std::size_t> quoted_;  // links whose effect repeats what its cause threw
  // Outward steps, each with the finding that took its place.
  std::vector<std::pair<std::size_t, std::size_t>> complaints_;
  ByPlace<std::size_t> sharp_at_;  // both where it was seen and whom it is about
  std::map<std::size_t, std::vector<std::size_t>> into_;
  std::map<std::size_t, std::vector<std::size_t>> out_of_;
};

}  // namespace

void sharpen_general_steps(std::vector<MatchedFinding>& found, std::vector<Link>& links) {
  Sharpener(found, links).run();
}

}  // namespace diag::rules
