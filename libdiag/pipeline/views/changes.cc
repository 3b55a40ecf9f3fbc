#include "pipeline/views/changes.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "derive/compare/change.h"
#include "text/secrets.h"

namespace diag::pipeline {
namespace {

Data citations_data(std::span<const Citation> evidence) {
  Data list = Data::array();
  for (const Citation& cited : evidence) {
    list.push(Data::object()
                  .set("file", cited.file)
                  .set(unit_name(cited.unit), cited.line)
                  .set("text", cited.text));
  }
  return list;
}

Data change_data(const Fact& change) {
  const Fields& fields = change.fields;
  const std::span<const Citation> evidence = change.evidence;
  const std::size_t good = *fields["cites_good_run"].as<bool>() ? 1 : 0;
  const bool numeric = fields["from"].known();
  return Data::object()
      .set("topic", fields["topic"])
      .set("name", fields["name"])
      .set("measure", fields["measure"])
      .set("change", fields["change"])
      .set("summary", fmt::format("{}: {}, against {} in the good run", fields.text("what"),
                                  fields.text("after"), fields.text("before")))
      .set("before", fields[numeric ? "from" : "before"])
      .set("after", fields[numeric ? "to" : "after"])
      .set("host", change.place.host)
      .set("baseline_host", fields["good_host"])
      .set("evidence", citations_data(evidence.first(evidence.size() - good)))
      .set("baseline_evidence", citations_data(evidence.last(good)));
}

// A few rows for each topic, so that many new messages do not crowd out a new version.
std::vector<Block> change_blocks(const std::vector<const Fact*>& changes, const Request& request,
                                 bool several_hosts) {
  constexpr int kRowsOfATopic = 4;
  constexpr std::size_t kLongestCell = 56;
  constexpr double kFaint = 20;  // the weight of a rare remark
  const std::string title = "Compared with " + request.baseline;
  Table table{.columns = {"change", "what", "good run", "now"}};
  if (several_hosts) table.columns.insert(table.columns.begin(), "host");
  std::map<std::string_view, int> rows;
  for (const Fact* change : changes) {
    const Fields& fields = change->fields;
    if (fields["weight"].number().value_or(kFaint + 1) <= kFaint) continue;
    if (++rows[fields.text("topic")] > kRowsOfATopic) continue;
    const std::string_view what = fields.text("what");
    std::vector<Value>& row = table.rows.emplace_back();
    if (several_hosts) row.emplace_back(change->place.host);
    row.insert(row.end(), {fields["change"],
                           clip(what, kLongestCell) + (what.size() > kLongestCell ? "…" : ""),
                           fields["before"], fields["after"]});
  }
  if (table.rows.empty()) return {{title, Paragraph{{"Nothing of note differs."}}}};
  const std::size_t hidden = changes.size() - table.rows.size();
  std::vector<Block> blocks = {{title, std::move(table)}};
  if (hidden > 0)
    blocks.push_back({"", Paragraph{{fmt::format("and {} more; --format json has them", hidden)}}});
  return blocks;
}

}  // namespace

void add_changes(const std::vector<Fact>& facts, const Request& request, Result& result) {
  std::vector<const Fact*> changes;
  std::set<std::string_view> hosts;
  for (const Fact& fact : facts) {
    hosts.insert(fact.place.host);
    if (fact.type == derive::compare::kChangeFact) changes.push_back(&fact);
  }
  if (request.detail == Detail::data) {
    DetailList& list = result.detail.emplace_back(DetailList{"changes"});
    for (const Fact* change : changes) list.entries.push(change_data(*change));
  } else if (request.detail == Detail::blocks &&
             request.profile.layout != report::Layout::failures) {
    for (Block& block : change_blocks(changes, request, hosts.size() > 1))
      result.blocks.push_back(std::move(block));
  }
}

}  // namespace diag::pipeline
