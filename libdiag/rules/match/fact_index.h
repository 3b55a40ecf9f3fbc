#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/fact.h"
#include "rules/by_place.h"
#include "rules/match/coverage_index.h"

namespace diag::rules {

// The fields that every fact and finding has: process, host, pid, start, end and lasted.
void add_common_fields(Fields& fields, const Node& process, std::optional<Pid> pid,
                       const Span& span);

// A fact as conditions see it.
struct IndexedFact {
  const Fact* fact = nullptr;
  Fields fields;  // its own and the common ones
};

// Facts by type and place, so that a fleet is matched in linear time. It borrows the facts.
class FactIndex {
 public:
  explicit FactIndex(const std::vector<Fact>& facts);

  std::span<const IndexedFact> of_type(std::string_view type) const;
  std::span<const IndexedFact> on_host(std::string_view type, std::string_view host) const;
  const ByPlace<const IndexedFact*>& by_place(std::string_view type) const;
  const ByPlace<const IndexedFact*>& coverage_by_place(const std::string& kind) const;
  const CoverageIndex& coverage() const { return coverage_; }

  // Visits, in the order of `of_type`, the facts whose field is unknown or may be the same as the
  // value, until `visit` returns true. Returns whether it did.
  bool any_having(const std::string& type, const std::string& field, const Value& value,
                  const std::function<bool(const IndexedFact&)>& visit) const;

 private:
  using Buckets = std::map<std::string, std::vector<const IndexedFact*>>;

  const Buckets& buckets_of(const std::string& type, const std::string& field) const;

  CoverageIndex coverage_;
  std::map<std::string, std::vector<IndexedFact>, std::less<>> by_type_;  // each sorted by host
  // These are made on first use.
  mutable std::map<std::pair<std::string, std::string>, Buckets> by_field_;
  mutable std::map<std::string, ByPlace<const IndexedFact*>, std::less<>> by_place_;
  mutable std::map<std::string, ByPlace<const IndexedFact*>> coverage_by_place_;
};

}  // namespace diag::rules
