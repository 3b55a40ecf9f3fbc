#include "pipeline/transcripts.h"

#include <algorithm>

namespace diag::pipeline {

Transcripts::Transcripts(const std::vector<ParsedFile>& files) {
  for (const ParsedFile& file : files) {
    if (const auto* index = file.models.find<TranscriptIndex>())
      by_file_[file.source->name()] = index;
  }
}

void Transcripts::point_at_record(Citation& cited) const {
  const auto found = by_file_.find(cited.file);
  if (found != by_file_.end()) found->second->point_at_record(cited);
}

void Transcripts::point_at_records(std::vector<Citation>& evidence) const {
  for (Citation& cited : evidence) point_at_record(cited);
}

void Transcripts::point_at_records(std::vector<Block>& blocks) const {
  for (Block& block : blocks) {
    if (auto* catalogue = std::get_if<Catalogue>(&block.body)) {
      for (Catalogue::Group& group : catalogue->groups) {
        if (group.source) point_at_record(*group.source);
      }
    }
    auto* tree = std::get_if<Tree>(&block.body);
    if (tree == nullptr) continue;
    for (Tree::Branch& branch : tree->branches) {
      if (branch.source) point_at_record(*branch.source);
    }
  }
}

LineNumber Transcripts::line_in_export(const std::string& file, LineNumber line) const {
  Citation cited{.file = file, .line = line};
  point_at_record(cited);
  return cited.unit == Citation::Unit::line ? cited.line : line;
}

void Transcripts::renumber(std::vector<Warning>& warnings) const {
  for (Warning& warning : warnings) {
    if (warning.line) warning.line = line_in_export(warning.file, *warning.line);
  }
}

Data Transcripts::renumbered(const Data& data, std::string file) const {
  if (data.shape() == Data::Shape::value) return data;
  const std::vector<std::string>& keys = data.keys();
  if (const auto own = std::ranges::find(keys, "file"); own != keys.end()) {
    const auto* name = data.items()[own - keys.begin()].value().as<std::string>();
    if (name != nullptr) file = *name;
  }
  Data copy = data.shape() == Data::Shape::array ? Data::array() : Data::object();
  for (std::size_t at = 0; at < data.items().size(); ++at) {
    const Data& item = data.items()[at];
    if (keys.empty()) {
      copy.push(renumbered(item, file));
    } else if (const auto* line = item.value().as<LineNumber>(); line && keys[at] == "line") {
      copy.set(keys[at], line_in_export(file, *line));
    } else {
      copy.set(keys[at], renumbered(item, file));
    }
  }
  return copy;
}

void Transcripts::renumber(Table& table, const std::vector<std::string>& files) const {
  const auto column_of = [&](std::string_view name) {
    return std::ranges::find(table.columns, name) - table.columns.begin();
  };
  const std::ptrdiff_t line = column_of("line");
  const std::ptrdiff_t file = column_of("file");
  const std::ptrdiff_t none = std::ssize(table.columns);
  if (line == none) return;
  // No number is better than one that may count another file's lines.
  if (file == none && std::ranges::count(files, files.front()) < std::ssize(files)) {
    table.columns.erase(table.columns.begin() + line);
    for (std::vector<Value>& row : table.rows) row.erase(row.begin() + line);
    return;
  }
  for (std::vector<Value>& row : table.rows) {
    const std::string* name = file == none ? files.data() : row[file].as<std::string>();
    const auto* id = row[line].as<Id>();
    if (name != nullptr && id != nullptr) row[line] = Id{line_in_export(*name, id->number)};
  }
}

void Transcripts::renumber(View& view, const std::vector<std::string>& files) const {
  if (std::ranges::none_of(files, [&](const auto& file) { return by_file_.contains(file); }))
    return;
  for (View::Entry& entry : view.entries) entry.data = renumbered(entry.data, entry.file);
  for (Block& block : view.blocks) {
    if (auto* table = std::get_if<Table>(&block.body)) renumber(*table, files);
  }
}

}  // namespace diag::pipeline
