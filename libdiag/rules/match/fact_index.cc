#include "rules/match/fact_index.h"

#include <algorithm>

namespace diag::rules {
namespace {

std::string_view host_of(const IndexedFact& indexed) {
  return indexed.fact->place.host;
}

constexpr std::string_view kAnyBucket = "?";

enum class Side { held, wanted };

// As `same` has it: two placed nodes are compared by their host, and all else by its text.
std::vector<std::string> bucket_keys(const Value& value, Side side) {
  const auto* node = value.as<Node>();
  if (node && node->place) {
    return {"host " + node->place->host, (side == Side::held ? "name " : "text ") + node->name};
  }
  const auto* list = value.as<TextList>();
  if (!list && !node && value.type() != Type::text) return {std::string(kAnyBucket)};
  std::vector<std::string> keys;
  for (const std::string& text : list ? *list : TextList{to_text(value)}) {
    keys.push_back("text " + text);
    if (side == Side::wanted) keys.push_back("name " + text);
  }
  return keys;
}

}  // namespace

void add_common_fields(Fields& fields, const Node& process, std::optional<Pid> pid,
                       const Span& span) {
  Node host = process;
  if (host.place) host = {host.place->host, Place{host.place->host}};
  const auto end = latest(span.start, span.end);
  const Fields common = {{"process", process},
                         {"host", host},
                         {"pid", pid ? Value(Id{*pid}) : Value()},
                         {"start", span.start},
                         {"end", end},
                         {"lasted", span.start ? Value(*end - *span.start) : Value()}};
  for (const Field& field : common) {
    if (!fields[field.name].known()) fields.set(field.name, field.value);
  }
}

FactIndex::FactIndex(const std::vector<Fact>& facts) : coverage_(facts) {
  for (const Fact& fact : facts) {
    IndexedFact indexed{&fact, fact.fields};
    add_common_fields(indexed.fields, {fact.place.host, fact.place}, fact.pid, fact.span);
    by_type_[fact.type].push_back(std::move(indexed));
  }
  for (auto& entry : by_type_) std::ranges::stable_sort(entry.second, {}, host_of);
}

std::span<const IndexedFact> FactIndex::of_type(std::string_view type) const {
  const auto facts = by_type_.find(type);
  return facts == by_type_.end() ? std::span<const IndexedFact>() : facts->second;
}

std::span<const IndexedFact> FactIndex::on_host(std::string_view type,
                                                std::string_view host) const {
  const auto facts = of_type(type);
  const auto first = std::ranges::lower_bound(facts, host, {}, host_of);
  const auto last = std::ranges::upper_bound(facts, host, {}, host_of);
  return facts.subspan(first - facts.begin(), last - first);
}

const ByPlace<const IndexedFact*>& FactIndex::by_place(std::string_view type) const {
  auto entry = by_place_.find(type);
  if (entry != by_place_.end()) return entry->second;
  entry = by_place_.try_emplace(std::string(type)).first;
  for (const IndexedFact& fact : of_type(type)) entry->second.add(fact.fact->place, &fact);
  return entry->second;
}

const ByPlace<const IndexedFact*>& FactIndex::coverage_by_place(const std::string& kind) const {
  const auto [entry, fresh] = coverage_by_place_.try_emplace(kind);
  if (!fresh) return entry->second;
  for (const IndexedFact& fact : of_type(kCoverage)) {
    if (fact.fields.text("kind") == kind) entry->second.add(fact.fact->place, &fact);
  }
  return entry->second;
}

const FactIndex::Buckets& FactIndex::buckets_of(const std::string& type,
                                                const std::string& field) const {
  const auto [entry, fresh] = by_field_.try_emplace({type, field});
  if (!fresh) return entry->second;
  for (const IndexedFact& fact : of_type(type)) {
    for (const std::string& key : bucket_keys(fact.fields[field], Side::held)) {
      entry->second[key].push_back(&fact);
    }
  }
  return entry->second;
}

bool FactIndex::any_having(const std::string& type, const std::string& field, const Value& value,
                           const std::function<bool(const IndexedFact&)>& visit) const {
  const Buckets& buckets = buckets_of(type, field);
  std::vector<std::string> keys = bucket_keys(value, Side::wanted);
  keys.emplace_back(kAnyBucket);
  // The rest of each bucket, by its next fact.
  std::multimap<const IndexedFact*, std::span<const IndexedFact* const>> rests;
  for (const std::string& key : keys) {
    const auto bucket = buckets.find(key);
    if (bucket != buckets.end()) rests.emplace(bucket->second.front(), bucket->second);
  }
  for (const IndexedFact* previous = nullptr; !rests.empty();) {
    const auto rest = rests.extract(rests.begin()).mapped();
    if (rest.front() != previous && visit(*rest.front())) return true;
    previous = rest.front();
    if (rest.size() > 1) rests.emplace(rest[1], rest.subspan(1));
  }
  return false;
}

}  // namespace diag::rules
