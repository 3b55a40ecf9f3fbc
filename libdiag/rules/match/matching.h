#pragma once

#include <optional>
#include <vector>

#include "rules/match/fact_index.h"
#include "rules/rule_book.h"

namespace diag::rules {

// Whether `a` has more of the field than `b`. Unknown is less than anything.
bool larger(const Fields& a, const Fields& b, std::string_view field);

// The tests that the condition cannot hold without, of the form "field: $name.field".
std::vector<const Condition*> joins_in(const Condition& condition);

struct Search {
  Truth found = Truth::no;
  const IndexedFact* best = nullptr;  // set when found is yes
};

// Looks among `candidates` for the facts that meet the pattern's `where` and `during`.
Search search(const FactPattern& pattern, std::span<const IndexedFact> candidates, Scope& scope);

// What became of one `with` or `without`.
struct Clause {
  const FactPattern* pattern = nullptr;
  Truth holds = Truth::no;
  const IndexedFact* fact = nullptr;
  std::optional<Place> place;  // where it was looked for; empty for anywhere
  bool uncovered = false;      // no evidence of that kind covers the place and time
};

// `scope` must bind the fact that the clause belongs to as "fact".
Clause check_with(const FactPattern& pattern, const FactIndex& facts, Scope& scope);

// One case tried on one fact.
struct Attempt {
  Truth holds = Truth::no;
  Truth where = Truth::no;
  std::vector<Clause> with;     // up to the first that is false
  std::vector<Clause> without;  // likewise
  Scope scope;                  // "fact" and each `with` that was found
};

Attempt attempt(const Case& tried, const IndexedFact& fact, const FactIndex& facts);

}  // namespace diag::rules
