#include "input/routing/writers.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "text/cursor.h"

namespace diag {

Writers::Writers(const std::string& name, std::span<const Parser* const> parsers) {
  all_.emplace_back(name, parsers);
  std::ranges::copy_if(parsers, std::back_inserter(takers_), [](const Parser* parser) {
    return parser->routing().manner != Routing::Manner::listens;
  });
}

void Writers::route(const Line& line, std::string_view label) {
  if (!in_dumped_log_ && !brace_ && !line.text.starts_with('=') && line.text != "{") {
    return route_to_writer(line, label);
  }
  if (!route_dumped(line) && !route_after_brace(line, label)) route_to_writer(line, label);
}

ParsedFile Writers::finish(LineNumber lines) {
  if (brace_) route_brace();
  for (Writer& writer : all_) finish(writer);
  finish_part();
  std::list<ParsedFile> files;
  for (Writer& writer : all_) files.push_back(std::move(writer.parsed));
  files.splice(files.end(), parts_);
  const auto has_evidence = [](const ParsedFile& file) { return !file.models.empty(); };
  const auto best = std::ranges::find_if(files, has_evidence);
  if (best != files.end()) files.splice(files.begin(), files, best);
  ParsedFile parsed = std::move(files.front());
  parsed.source->lines = lines;
  files.pop_front();
  for (ParsedFile& file : files) {
    const Source& source = *file.source;
    if (has_evidence(file)) {
      parsed.other_writers.push_back(std::move(file));
      continue;
    }
    for (const Warning& warning : source.warnings())
      parsed.source->warn(warning.line, warning.message);
    for (std::int64_t count = 0; count < source.unread_lines(); ++count) {
      parsed.source->count_unread(source.first_unread()->line, source.first_unread()->text);
    }
  }
  return parsed;
}

void Writers::route_to_writer(const Line& line, std::string_view label) {
  if (const auto place = yarn_.place_of(line.text); place != YarnSections::Place::outside) {
    route_gathered(line, place);
    return;
  }
  Writer& first = all_.front();
  Writer* const found = label.empty() ? &first : writer_of(label, line);
  if (found == nullptr) return first.parsed.source->count_unread(line.number, line.text);
  Writer& writer = *found;
  if (all_.size() > 1) writer.router.fill_gap(line.number);
  if (&writer != &first) first.router.notify_listeners(line);
  writer.router.route(line);
}

void Writers::name_container(Writer& writer, const LoggedContainer& logged) {
  writer.pod = {
      .name = std::string(logged.pod), .space = std::string(logged.space), .in_full = true};
  OriginHints& hints = writer.parsed.source->hints;
  hints.host_names.insert(writer.pod->name);
  hints.aliases.insert(container_alias(writer.pod->name, std::string(logged.container)));
}

void Writers::finish(Writer& writer) {
  ParsedFile& parsed = writer.parsed;
  parsed.models = writer.router.finish();
  if (writer.pod && !parsed.models.empty()) parsed.models.add(*writer.pod);
  for (FilePart& part : writer.router.take_parts()) {
    ParsedFile& added = parts_.emplace_back();
    added.source = std::make_unique<Source>(parsed.source->name());
    added.source->hints = std::move(part.hints);
    added.models = std::move(part.models);
  }
}

bool Writers::route_dumped(const Line& line) {
  if (const auto logged = parse_dump_start(line.text)) {
    finish_part();
    part_ = std::make_unique<Writer>(all_.front().parsed.source->name(), takers_);
    name_container(*part_, *logged);
    in_dumped_log_ = true;
  } else if (!in_dumped_log_) {
    return false;
  } else if (is_dump_end(line.text)) {
    in_dumped_log_ = false;
  } else {
    part_->router.route(line);
  }
  all_.front().router.notify_listeners(line);
  return true;
}

// A lone "{" could open anyone's JSON, so it waits for the next line, and is joined with that
// one if the object is of Kubernetes.
bool Writers::route_after_brace(const Line& line, std::string_view label) {
  if (brace_ && is_first_api_member(line.text)) {
    brace_.reset();
    const std::string joined = "{" + std::string(line.text);
    route_to_writer({.text = joined, .number = line.number, .whole = joined}, label);
    return true;
  }
  if (brace_) route_brace();
  if (line.whole != "{") return false;
  brace_ = line.number;
  return true;
}

void Writers::route_brace() {
  route_to_writer({.text = "{", .number = *std::exchange(brace_, {}), .whole = "{"}, "");
}

void Writers::route_gathered(const Line& line, YarnSections::Place place) {
  all_.front().router.notify_listeners(line);
  if (place == YarnSections::Place::framing) return;
  if (place == YarnSections::Place::first) {
    finish_part();
    part_ = std::make_unique<Writer>(all_.front().parsed.source->name(), takers_);
    OriginHints& hints = part_->parsed.source->hints;
    hints.host_names = {yarn_.host()};
    hints.aliases = {yarn_.container()};
    hints.container = yarn_.container();
    hints.part = yarn_.log_type();
  }
  part_->router.route(line);
}

// An application may have thousands of containers, so only one has readers at a time.
void Writers::finish_part() {
  if (!part_) return;
  finish(*part_);
  parts_.push_back(std::move(part_->parsed));
  part_.reset();
}

Writers::Writer* Writers::writer_of(std::string_view label, const Line& line) {
  constexpr std::size_t kMostWriters = 1000;
  ++labelled_lines_;
  if (const auto known = by_label_.find(label); known != by_label_.end()) return known->second;
  Writer& first = all_.front();
  // A few rows of a table within a log look the same.
  if (labelled_lines_ * 2 < line.number && !first.label.empty()) return &first;
  if (all_.size() == kMostWriters) {
    if (!std::exchange(overflowed_, true)) {
      first.parsed.outcome = ParsedFile::Outcome::failed;
      first.parsed.source->warn(
          line.number,
          fmt::format("it mixes more than {} streams, and the rest are left out; split it",
                      kMostWriters));
    }
    return nullptr;
  }
  Writer& added =
      first.label.empty() ? first : all_.emplace_back(first.parsed.source->name(), takers_);
  added.label = label;
  by_label_.emplace(added.label, &added);
  // "[pod/shop-0/app] "
  if (Cursor in(label); line.wrapper != nullptr && in.until('/') == line.wrapper->host) {
    name_container(added, {.pod = line.wrapper->host, .container = in.rest()});
  }
  return &added;
}

}  // namespace diag
