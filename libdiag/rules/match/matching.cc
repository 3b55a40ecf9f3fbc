#include "rules/match/matching.h"

#include "core/strings.h"

namespace diag::rules {
namespace {

struct Window {
  Timestamp start;
  Timestamp end;
};

std::optional<Window> window_of(const Value& start, const Value& end) {
  if (!start.as<Timestamp>() || !end.as<Timestamp>()) return std::nullopt;
  return Window{*start.as<Timestamp>(), *end.as<Timestamp>()};
}

std::optional<Window> wanted_window(const FactPattern& pattern, const Scope& scope) {
  return window_of(scope[pattern.during + ".start"], scope[pattern.during + ".end"]);
}

Truth overlaps(const FactPattern& pattern, const Fields& fields, const Scope& scope) {
  if (pattern.during.empty()) return Truth::yes;
  const auto wanted = wanted_window(pattern, scope);
  const auto own = window_of(fields["start"], fields["end"]);
  if (!wanted || !own) return Truth::undecided;
  return truth_of(own->start <= wanted->end + pattern.slack &&
                  own->end >= wanted->start - pattern.slack);
}

bool covered(const FactPattern& pattern, const std::optional<Place>& place, const FactIndex& facts,
             const Scope& scope) {
  // Coverage is known for all evidence, so its own absence proves something.
  if (pattern.type == kCoverage) return true;
  const auto wanted = wanted_window(pattern, scope);
  if (!place) {
    if (pattern.during.empty()) return facts.coverage().has(pattern.kind);
    return wanted && facts.coverage().covers(pattern.kind, wanted->start + pattern.slack,
                                             wanted->end - pattern.slack);
  }
  const auto covers = [&](const IndexedFact* coverage) {
    if (pattern.during.empty()) return true;
    const auto own = window_of(coverage->fields["start"], coverage->fields["end"]);
    return wanted && own && own->start <= wanted->start + pattern.slack &&
           own->end >= wanted->end - pattern.slack;
  };
  return facts.coverage_by_place(pattern.kind).any_at(*place, covers);
}

// Returns whether the search is over.
bool weigh(const FactPattern& pattern, const IndexedFact& candidate, Scope& scope, Search& result) {
  const Truth where = evaluate(pattern.where, scope.bind("", candidate.fields));
  scope.unbind();
  if (where == Truth::no) return false;
  const Truth holds = both(where, overlaps(pattern, candidate.fields, scope));
  result.found = std::max(result.found, holds);
  if (holds != Truth::yes) return false;
  if (!result.best || larger(candidate.fields, result.best->fields, pattern.largest)) {
    result.best = &candidate;
  }
  return pattern.largest.empty();
}

// A name that the fact must share is looked up, or each host of a fleet would search all others.
Search search_anywhere(const FactPattern& pattern, const FactIndex& facts, Scope& scope) {
  for (const Condition* join : joins_in(pattern.where)) {
    const Value& name = scope[join->operands.front().reference];
    if (name.type() != Type::node && name.type() != Type::text && name.type() != Type::list)
      continue;
    Search result;
    facts.any_having(pattern.type, join->field, name, [&](const IndexedFact& candidate) {
      return weigh(pattern, candidate, scope, result);
    });
    return result;
  }
  return search(pattern, facts.of_type(pattern.type), scope);
}

Search search_at(const FactPattern& pattern, const Place& place, const FactIndex& facts,
                 Scope& scope) {
  Search result;
  facts.by_place(pattern.type).any_at(place, [&](const IndexedFact* candidate) {
    return weigh(pattern, *candidate, scope, result);
  });
  return result;
}

}  // namespace

bool larger(const Fields& a, const Fields& b, std::string_view field) {
  const auto* time = a[field].as<Timestamp>();
  const auto* other_time = b[field].as<Timestamp>();
  if (time) return other_time == nullptr || *time > *other_time;
  return a[field].number() > b[field].number();
}

std::vector<const Condition*> joins_in(const Condition& condition) {
  std::vector<const Condition*> joins;
  if (condition.test == Condition::Test::all) {
    for (const Condition& part : condition.parts) {
      for (const Condition* join : joins_in(part)) joins.push_back(join);
    }
  } else if ((condition.test == Condition::Test::is || condition.test == Condition::Test::has) &&
             condition.operands.size() == 1 && !contains(condition.field, ".") &&
             contains(condition.operands.front().reference, ".")) {
    joins.push_back(&condition);
  }
  return joins;
}

Search search(const FactPattern& pattern, std::span<const IndexedFact> candidates, Scope& scope) {
  Search result;
  for (const IndexedFact& candidate : candidates) {
    if (weigh(pattern, candidate, scope, result)) break;
  }
  return result;
}

Clause check_with(const FactPattern& pattern, const FactIndex& facts, Scope& scope) {
  using Reach = FactPattern::Reach;
  Clause clause{.pattern = &pattern};
  if (pattern.reach != Reach::anywhere) {
    const std::string own = pattern.reach == Reach::host ? "fact.host" : "fact.process";
    const auto* node = scope[pattern.reach == Reach::node ? pattern.node : own].as<Node>();
    clause.place = node ? place_of(*node) : Place();
  }
  const Search result = clause.place ? search_at(pattern, *clause.place, facts, scope)
                                     : search_anywhere(pattern, facts, scope);
  clause.fact = result.best;
  clause.uncovered = result.found == Truth::no && !covered(pattern, clause.place, facts, scope);
  clause.holds = clause.uncovered ? Truth::undecided : result.found;
  return clause;
}

Attempt attempt(const Case& tried, const IndexedFact& fact, const FactIndex& facts) {
  Attempt result;
  Scope& scope = result.scope.bind("fact", fact.fields);
  result.holds = result.where = evaluate(tried.fact.where, scope.bind("", fact.fields));
  scope.unbind();
  for (const FactPattern& pattern : tried.with) {
    if (result.holds == Truth::no) break;
    const Clause& clause = result.with.emplace_back(check_with(pattern, facts, scope));
    if (clause.fact && !pattern.name.empty()) scope.bind(pattern.name, clause.fact->fields);
    if (!pattern.optional) result.holds = both(result.holds, clause.holds);
  }
  for (const FactPattern& pattern : tried.without) {
    if (result.holds == Truth::no) break;
    Clause& clause = result.without.emplace_back(check_with(pattern, facts, scope));
    clause.holds = opposite(clause.holds);
    if (pattern.optional && clause.holds == Truth::undecided) clause.holds = Truth::yes;
    result.holds = both(result.holds, clause.holds);
  }
  return result;
}

}  // namespace diag::rules
