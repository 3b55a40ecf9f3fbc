#include "pipeline/stored/validate_facts_files.h"

#include <fmt/core.h>

#include <set>

#include "core/strings.h"
#include "pipeline/stored/vocabulary_hashes.h"

namespace diag::pipeline {
namespace {

void drop_copies(ParsedInputs& readings, FleetWarnings& warnings) {
  std::set<std::pair<std::string, std::int64_t>> at_hand;
  for (const ParsedFile& reading : readings.files) {
    at_hand.emplace(reading.source->name(), reading.source->lines);
  }
  const auto is_missing = [&](const FactsFile::File& file) {
    return file.host && !at_hand.contains({file.input.file, file.input.lines});
  };
  std::set<std::size_t> digests;
  for (FactsFile& facts : readings.facts_files) {
    const bool copy = !digests.insert(facts.digest).second;
    if (!copy && std::ranges::any_of(facts.files, is_missing)) continue;
    warnings.add(facts.name, copy ? "left out: it is a copy of another facts file"
                                  : "left out: it adds nothing to the files that are read anyway");
    facts = {.name = facts.name};
  }
}

// Two hosts may both have a "logs/gc.log". It then becomes "web1.facts.json!logs/gc.log".
void keep_names_apart(ParsedInputs& readings) {
  std::map<std::string, int> uses;
  for (const ParsedFile& reading : readings.files) ++uses[reading.source->name()];
  for (const FactsFile& facts : readings.facts_files) {
    // A file that speaks of many places is listed once for each.
    std::set<std::string> own;
    for (const FactsFile::File& file : facts.files) own.insert(file.input.file);
    for (const std::string& name : own) ++uses[name];
  }
  const auto is_shared = [&](const FactsFile::File& file) { return uses[file.input.file] > 1; };
  for (FactsFile& facts : readings.facts_files) {
    if (std::ranges::none_of(facts.files, is_shared)) continue;
    const std::string prefix = facts.name + "!";
    for (FactsFile::File& file : facts.files) file.input.file.insert(0, prefix);
    for (Warning& warning : facts.warnings) warning.file.insert(0, prefix);
    for (FactsFile::Measured& measured : facts.facts) {
      for (Citation& cited : measured.fact.evidence) cited.file.insert(0, prefix);
    }
  }
}

void drop_undeclared_fields(Fact& fact, const FactType& type, std::set<std::string>& dropped) {
  const auto is_declared = [&](const Field& field) {
    const FieldSpec* spec = type.find(field.name);
    return spec != nullptr && (!field.value.known() || field.value.type() == spec->type);
  };
  if (std::ranges::all_of(fact.fields, is_declared)) return;
  Fields declared;
  for (Field& field : fact.fields) {
    if (is_declared(field)) {
      declared.set(field.name, std::move(field.value));
    } else {
      dropped.insert(fmt::format("the field '{}' of {}", field.name, type.name));
    }
  }
  fact.fields = std::move(declared);
}

void drop_undeclared(FactsFile& facts, const rules::RuleBook& book, FleetWarnings& warnings) {
  std::set<std::string> dropped;
  for (FactsFile::Measured& measured : facts.facts) {
    const auto type = book.fact_types.find(measured.fact.type);
    if (type == book.fact_types.end()) {
      dropped.insert("the facts " + measured.fact.type);
    } else {
      drop_undeclared_fields(measured.fact, type->second, dropped);
    }
  }
  if (dropped.empty()) return;
  std::erase_if(facts.facts, [&](const FactsFile::Measured& measured) {
    return !book.fact_types.contains(measured.fact.type);
  });
  warnings.add(facts.name, "left out what this diag does not know: " +
                               to_text(TextList(dropped.begin(), dropped.end())));
}

// Ages, expiry and growth were worked out at extraction, for the times given there.
void compare_times(const FactsFile& facts, const Request& request, FleetWarnings& warnings) {
  const auto compare = [&](std::string_view flag, const std::optional<Timestamp>& then,
                           const std::optional<Timestamp>& now) {
    if (then == now) return;
    warnings.add(facts.name,
                 fmt::format("it was measured with{} {}{}; to change that, extract it again",
                             then ? "" : "out", flag, then ? " " + to_iso(*then) : ""));
  };
  compare("--at", facts.at, request.at);
  compare("--since", facts.since, window_start(request));
  compare("--until", facts.until, request.until);
}

}  // namespace

std::vector<Warning> validate_facts_files(ParsedInputs& readings, const Request& request,
                                          const rules::RuleBook& book) {
  if (readings.facts_files.empty()) return {};
  FleetWarnings warnings;
  drop_copies(readings, warnings);
  keep_names_apart(readings);
  const VocabularyHashes vocabulary = hash_vocabulary(book);
  for (FactsFile& facts : readings.facts_files) {
    if (facts.files.empty()) continue;
    if (const auto difference = compare_vocabulary(facts, vocabulary)) {
      warnings.add(facts.name, *difference);
    }
    drop_undeclared(facts, book, warnings);
    compare_times(facts, request, warnings);
  }
  return warnings.list();
}

void FleetWarnings::add(const std::string& file, const std::string& message) {
  Said& said = by_message_.try_emplace(message, Said{file}).first->second;
  if (said.last_file != file) ++said.files;
  said.last_file = file;
}

std::vector<Warning> FleetWarnings::list() const {
  std::vector<Warning> warnings;
  for (const auto& [message, said] : by_message_) {
    const std::string others = counted(said.files - 1, "other facts file");
    warnings.push_back({said.first_file, std::nullopt,
                        said.files > 1 ? fmt::format("{} (so too {})", message, others) : message});
  }
  return warnings;
}

}  // namespace diag::pipeline
