#include "rules/chain/links.h"

#include <map>
#include <set>

#include "rules/match/matching.h"

namespace diag::rules {
namespace {

// The joining fact was measured at one of the two ends.
Search search_through(const FactPattern& pattern, const MatchedFinding& cause,
                      const MatchedFinding& effect, const FactIndex& facts, Scope& scope) {
  Search best;
  for (const std::string& host : {effect.finding.host(), cause.finding.host(),
                                  effect.finding.observer.host, cause.finding.observer.host}) {
    const Search result = search(pattern, facts.on_host(pattern.type, host), scope);
    if (result.found > best.found) best = result;
  }
  return best;
}

// Findings can only share a node at one place, so they need not all be tried in pairs.
Place bucket_of(const Fields& fields, const std::string& key) {
  const auto* node = fields[key].as<Node>();
  return node ? place_of(*node) : Place{std::string(fields.text(key))};
}

// Which buckets of causes to try for each bucket of effects.
class Pairing {
 public:
  Pairing(const LinkRule& rule, const RuleBook& book, const FactIndex& facts) {
    if (!rule.same.empty()) {
      key_ = rule.same.front();
    } else if (rule.through) {
      pair_through(*rule.through, book, facts);
    }
  }

  const LinkRule::Key& key() const { return key_; }

  std::vector<Place> causes_for(const Place& effect) const {
    if (!joined_) return {effect};
    std::vector<Place> places;
    if (const auto causes = joined_->find(effect.host); causes != joined_->end()) {
      for (const std::string& host : causes->second) places.push_back({host});
    }
    return places;
  }

 private:
  // Where the joining fact names both ends, the facts themselves list the pairs.
  void pair_through(const FactPattern& through, const RuleBook& book, const FactIndex& facts) {
    const auto join_with = [&](std::string_view end) -> const Condition* {
      for (const Condition* join : joins_in(through.where)) {
        const FieldSpec* spec = book.fact_types.at(through.type).find(join->field);
        const bool node =
            spec ? spec->type == Type::node : join->field == "process" || join->field == "host";
        const std::string_view name = join->operands.front().reference;
        const bool place = name.ends_with(".process") || name.ends_with(".host");
        if (node && place && name.substr(0, name.rfind('.')) == end) return join;
      }
      return nullptr;
    };
    const Condition* cause = join_with("cause");
    const Condition* effect = join_with("effect");
    if (cause == nullptr || effect == nullptr) return;
    key_ = {"host", "host"};
    joined_.emplace();
    for (const IndexedFact& fact : facts.of_type(through.type)) {
      (*joined_)[bucket_of(fact.fields, effect->field).host].insert(
          bucket_of(fact.fields, cause->field).host);
    }
  }

  LinkRule::Key key_;
  std::optional<std::map<std::string, std::set<std::string>>> joined_;
};

bool is_better(const Link& link, const Link& other) {
  return std::pair(link.weak, link.via.has_value()) < std::pair(other.weak, other.via.has_value());
}

class Linker {
 public:
  Linker(const std::vector<MatchedFinding>& found, const FactIndex& facts)
      : found_(found), facts_(facts) {
    for (std::size_t index = 0; index < found.size(); ++index) {
      const Finding& finding = found[index].finding;
      if (finding.severity != Severity::info || found[index].rule->suspect)
        by_rule_.emplace(finding.rule, index);
    }
  }

  void apply(const LinkRule& rule, const RuleBook& book) {
    const std::vector<std::size_t> effects = findings_of(rule.effects);
    if (effects.empty()) return;
    const Pairing pairing(rule, book, facts_);
    ByPlace<std::size_t> causes;
    for (const std::size_t cause : findings_of(rule.causes)) {
      causes.add(bucket_of(found_[cause].fields, pairing.key().cause), cause);
    }
    for (const std::size_t effect : effects) {
      const Place own = bucket_of(found_[effect].fields, pairing.key().effect);
      for (const Place& bucket : pairing.causes_for(own)) {
        for (const std::size_t cause : causes.at(bucket)) {
          if (cause == effect) continue;
          keep(try_link(rule, found_[cause], found_[effect], facts_), cause, effect);
        }
      }
    }
  }

  std::vector<Link> links() {
    std::vector<Link> all;
    all.reserve(best_.size());
    for (auto& entry : best_) all.push_back(std::move(entry.second));
    return all;
  }

 private:
  std::vector<std::size_t> findings_of(const std::vector<std::string>& ids) const {
    std::vector<std::size_t> indexes;
    for (const std::string& id : ids) {
      const auto range = by_rule_.equal_range(id);
      for (auto entry = range.first; entry != range.second; ++entry)
        indexes.push_back(entry->second);
    }
    return indexes;
  }

  void keep(std::optional<Link> link, std::size_t cause, std::size_t effect) {
    if (!link) return;
    link->cause = cause;
    link->effect = effect;
    Link& kept = best_.try_emplace({cause, effect}, *link).first->second;
    if (is_better(*link, kept)) kept = std::move(*link);
  }

  const std::vector<MatchedFinding>& found_;
  const FactIndex& facts_;
  std::multimap<std::string, std::size_t> by_rule_;
  std::map<std::pair<std::size_t, std::size_t>, Link> best_;
};

}  // namespace

Truth in_order(const Finding& cause, const Finding& effect, Duration within, Duration slack) {
  const Span& first = cause.span;
  const Span& then = effect.span;
  if (!first.start || !then.start) return Truth::undecided;
  const bool one_clock = cause.observer.host == effect.observer.host;
  if (!one_clock && first.start->offset.has_value() != then.start->offset.has_value()) {
    return Truth::undecided;
  }
  if (first.earliest_onset && *first.earliest_onset > *then.start + slack) return Truth::no;
  const Timestamp effect_began = then.earliest_onset.value_or(*then.start);
  return truth_of(effect_began - *latest(first.start, first.end) <= within);
}

std::optional<Link> try_link(const LinkRule& rule, const MatchedFinding& cause,
                             const MatchedFinding& effect, const FactIndex& facts) {
  for (const LinkRule::Key& key : rule.same) {
    if (!same(cause.fields[key.cause], effect.fields[key.effect])) return std::nullopt;
  }
  Scope scope;
  scope.bind("cause", cause.fields).bind("effect", effect.fields);
  Truth holds = both(in_order(cause.finding, effect.finding, rule.within, rule.slack),
                     evaluate(rule.where, scope));
  if (holds == Truth::no) return std::nullopt;

  Link link;
  if (rule.through) {
    const Search joint = search_through(*rule.through, cause, effect, facts, scope);
    // With no key, the fact is all that joins the two, so it must be certain.
    if (joint.found == Truth::no || (!joint.best && rule.same.empty())) return std::nullopt;
    holds = both(holds, joint.found);
    if (joint.best) {
      scope.bind("through", joint.best->fields);
      const auto& evidence = joint.best->fact->evidence;
      if (!evidence.empty()) link.evidence.push_back(evidence.front());
    }
  }
  link.weak = rule.weak || holds == Truth::undecided;
  link.because = rule.because.render(scope);
  if (rule.via) {
    link.via = {rule.via->rule, rule.via->summary.render(scope), rule.via->because.render(scope)};
  }
  return link;
}

std::vector<Link> find_links(const RuleBook& book, const std::vector<MatchedFinding>& found,
                             const FactIndex& facts) {
  Linker linker(found, facts);
  for (const LinkRule& rule : book.links) linker.apply(rule, book);
  return linker.links();
}

}  // namespace diag::rules
