#include "rules/load/loader.h"

#include <fmt/core.h>

#include <future>
#include <iterator>
#include <utility>

#include "core/products.h"
#include "core/strings.h"
#include "rules/chain/advice.h"
#include "rules/load/loading.h"

namespace diag::rules {
namespace {

Yaml parse_rule_file(const RuleFile& file) {
  Yaml document = Yaml::parse(file.name, file.text);
  check_format(document);
  return document;
}

// On two threads, as this is much of a small run's time.
std::vector<Yaml> parse_rule_files(const std::vector<RuleFile>& files) {
  std::vector<Yaml> documents(files.size());
  const auto parse_every_other = [&](std::size_t first) {
    for (std::size_t index = first; index < files.size(); index += 2) {
      documents[index] = parse_rule_file(files[index]);
    }
  };
  auto odd = std::async(files.size() > 1 ? std::launch::async : std::launch::deferred,
                        parse_every_other, 1);
  parse_every_other(0);
  odd.get();
  return documents;
}

// Built-in patterns are checked by the tests; compiling each on every start would be slow.
void check_patterns(const Vocabulary& vocabulary, const std::vector<TableSpec>& tables) {
  for (const TableSpec& table : tables) {
    for (const Column& column : table.columns) {
      if (column.form != Column::Form::pattern) continue;
      for (const Row& row : vocabulary.rows(table.name)) {
        try {
          for (const std::string& expression : row.list(column.name)) Pattern{expression};
          Pattern{row.text(column.name)};
        } catch (const UserError& error) {
          throw UserError(row.where, error.what());
        }
      }
    }
  }
}

// "gc.long-pause.min_stall=5s"
std::map<std::string, Params> parse_settings(const std::vector<std::string>& settings,
                                             const Thresholds& thresholds) {
  std::map<std::string, Params> overrides;
  for (const std::string& setting : settings) {
    const std::size_t equals = setting.find('=');
    const std::size_t dot = setting.rfind('.', equals);
    if (equals == std::string::npos || dot == std::string::npos) {
      throw UserError(fmt::format("--set {}: write it like ID.param=value", setting));
    }
    if (thresholds.find(setting.substr(0, equals)) != nullptr) continue;
    overrides[setting.substr(0, dot)].insert_or_assign(
        setting.substr(dot + 1, equals - dot - 1),
        Yaml::parse("--set " + setting, setting.substr(equals + 1)));
  }
  return overrides;
}

void require_known(const std::vector<std::string>& ids, std::string_view flag,
                   const std::string& id) {
  if (std::ranges::find(ids, id) != ids.end()) return;
  throw UserError(fmt::format("{}: there is no rule '{}'\n  {}", flag, id, suggest(id, ids)));
}

[[noreturn]] void refuse_twin(const Yaml& node, const Yaml& first) {
  node.fail(fmt::format("'{}' is defined already, at {}:{}", node.text_of("id"), first.where().file,
                        first.where().line));
}

// A manifest names its product's packages, so it is vocabulary too.
bool has_vocabulary(const RuleFile& file) {
  return file.name.ends_with("/pack.yaml") || contains(file.text, "\nvocabulary:");
}

bool has_thresholds(const RuleFile& file) {
  return file.name.ends_with("/thresholds.yaml");
}

// The leads that stand beside `findings`, by the finding that they are for.
using Leads = std::map<std::string, std::vector<const Yaml*>>;

void gather_leads(const std::vector<Yaml>& documents, Leads& leads) {
  for (const Yaml& document : documents) {
    for (const Yaml& lead : document.items_of("leads")) {
      leads[lead.require("finding").text()].push_back(&lead);
    }
  }
}

}  // namespace

Loader::Loader(const std::vector<RuleFile>& users, std::vector<RuleFile> built_in,
               std::vector<TableSpec> tables)
    : users_(parse_rule_files(users)) {
  book_.tables = std::move(tables);
  book_.tables.push_back(capture_table());
  for (TableSpec& table : fitting_tables()) book_.tables.push_back(std::move(table));
  if (std::ranges::count(book_.tables, "products", &TableSpec::name) == 0) {
    book_.tables.push_back(Products::table());
  }
  std::vector<RuleFile> vocabularies;
  for (RuleFile& file : built_in) {
    (has_vocabulary(file) || has_thresholds(file) ? vocabularies : unparsed_)
        .push_back(std::move(file));
  }
  built_in_ = parse_rule_files(vocabularies);

  // A user's pack with a built-in one's name adds to that pack.
  book_.packs = load_packs(users_);
  std::ranges::move(load_packs(built_in_), std::back_inserter(book_.packs));
  for (const Yaml& document : users_) check_table_names(document, book_.tables);
  for (const Yaml& document : built_in_) check_table_names(document, book_.tables);
  check_patterns(load_vocabulary(users_, {}, book_.tables), book_.tables);
  book_.vocabulary = load_vocabulary(users_, built_in_, book_.tables);
}

void Loader::load_thresholds(const Tuning& tuning) {
  book_.thresholds = rules::load_thresholds(users_, built_in_, tuning.settings);
}

void Loader::load_rules(const std::vector<FactType>& fact_types, const Tuning& tuning) {
  for (const FactType& type : fact_types) book_.fact_types.emplace(type.name, type);
  book_.fact_types.emplace(kCoverage, coverage_type());
  auto overrides = parse_settings(tuning.settings, book_.thresholds);
  std::ranges::move(parse_rule_files(std::exchange(unparsed_, {})), std::back_inserter(built_in_));
  load_packs(built_in_);  // for the files that have only now been parsed

  for (const Yaml& document : users_) load_tags(document, book_);
  for (const Yaml& document : built_in_) load_tags(document, book_);
  load_findings(overrides);
  const std::vector<std::string> findings = book_.ids();
  load_links();

  for (const auto& [id, params] : overrides) {
    if (std::ranges::count(findings, id) == 0 && !params.empty()) {
      refuse_misspelt_threshold(id + "." + params.begin()->first, book_.thresholds);
    }
    require_known(findings, "--set", id);
  }
  for (const std::string& id : tuning.disabled) require_known(book_.ids(), "--disable", id);
  const auto is_disabled = [&](const auto& rule) {
    return std::ranges::find(tuning.disabled, rule.id) != tuning.disabled.end();
  };
  std::erase_if(book_.findings, is_disabled);
  std::erase_if(book_.links, is_disabled);
  users_.clear();
  built_in_.clear();
}

void Loader::load_findings(Overrides& overrides) {
  Leads leads;
  const auto add = [&](const Yaml& node) {
    const std::string& id = node.require("id").text();
    if (const FindingRule* twin = book_.find(id)) refuse_twin(node, twin->source);
    book_.findings.push_back(load_finding(node, book_, overrides[id], leads[id]));
  };
  gather_leads(users_, leads);
  for (const Yaml& document : users_) std::ranges::for_each(document.items_of("findings"), add);

  // Only now, since a user's replacement may lack the values that a built-in lead names.
  gather_leads(built_in_, leads);
  const std::size_t user_rules = book_.findings.size();
  for (const Yaml& document : built_in_) {
    for (const Yaml& node : document.items_of("findings")) {
      const auto own = std::span(book_.findings).first(user_rules);
      const auto replacement = std::ranges::find(own, node.require("id").text(), &FindingRule::id);
      if (replacement == own.end()) {
        add(node);
        continue;
      }
      // The built-in links still name the replaced rule's values and tags.
      FindingRule replaced = load_finding(node, book_, {});
      replacement->values.merge(replaced.values);
      if (replacement->source.find("tags") == nullptr) replacement->tags = std::move(replaced.tags);
    }
  }
  for (const auto& entry : leads) {
    for (const Yaml* lead : entry.second) finding_named(lead->require("finding"), book_);
  }
}

void Loader::load_links() {
  const auto add = [&](const Yaml& node) {
    LinkRule link = load_link(node, book_);
    if (const LinkRule* twin = book_.find_link(link.id)) refuse_twin(node, twin->source);
    if (const FindingRule* twin = book_.find(link.id)) refuse_twin(node, twin->source);
    book_.links.push_back(std::move(link));
  };
  for (const Yaml& document : users_) std::ranges::for_each(document.items_of("links"), add);
  const std::size_t user_links = book_.links.size();
  for (const Yaml& document : built_in_) {
    for (const Yaml& node : document.items_of("links")) {
      const LinkRule* earlier = book_.find_link(node.text_of("id"));
      const bool replaced = earlier != nullptr && earlier < book_.links.data() + user_links;
      if (!replaced) add(node);
    }
  }
}

Vocabulary built_in_vocabulary(const std::vector<TableSpec>& tables) {
  static const std::vector<Yaml> documents = [] {
    std::vector<RuleFile> files = built_in_rule_files(BuiltInTests::skipped);
    std::erase_if(files, [](const RuleFile& file) { return !has_vocabulary(file); });
    std::vector<Yaml> parsed = parse_rule_files(files);
    load_packs(parsed);
    return parsed;
  }();
  return load_vocabulary({}, documents, tables);
}

Thresholds built_in_thresholds() {
  static const Thresholds thresholds = [] {
    std::vector<RuleFile> files = built_in_rule_files(BuiltInTests::skipped);
    std::erase_if(files, [](const RuleFile& file) { return !has_thresholds(file); });
    return load_thresholds({}, parse_rule_files(files), {});
  }();
  return thresholds;
}

}  // namespace diag::rules
