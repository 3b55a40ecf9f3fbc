// Entries as JSON objects, one to a line or anywhere within one document, so that no platform's
// envelope needs to be known: {"hits": {"hits": [{"_source": ENTRY}]}}, {"events": [ENTRY]}, ...
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <span>

#include "core/strings.h"
#include "input/exports/entry.h"
#include "input/exports/field_names.h"
#include "input/exports/labels.h"
#include "input/exports/logged_lines.h"
#include "input/files/byte_stream.h"
#include "input/files/input_limits.h"
#include "input/lines/json_depth.h"
#include "text/pattern.h"
#include "text/secrets.h"
#include "text/time/stamp.h"

namespace diag::exports {
namespace {

using Document = nlohmann::json;
using Names = std::span<const std::string_view>;

// A logger wrote the object itself, so its other members belong to the record.
constexpr auto kLoggersFields = std::to_array<std::string_view>(
    {"level", "log.level", "levelname", "stack_trace", "error.stack_trace", "exception", "error"});

const Document* member_at(const Document& object, std::string_view path) {
  if (const auto flat = object.find(path); flat != object.end()) return &*flat;
  const std::size_t dot = path.find('.');
  const auto outer =
      dot == std::string_view::npos ? object.end() : object.find(path.substr(0, dot));
  return outer == object.end() ? nullptr : member_at(*outer, path.substr(dot + 1));
}

// Elasticsearch's `fields` has each value in a list.
std::optional<std::string> first_text(const Document& object, Names names) {
  for (const std::string_view name : names) {
    const Document* member = member_at(object, name);
    if (member != nullptr && member->is_array() && member->size() == 1) member = &member->front();
    if (member != nullptr && member->is_string()) return member->get<std::string>();
    if (member != nullptr && member->is_number()) return member->dump();
  }
  return std::nullopt;
}

std::optional<Timestamp> time_in(const std::string& field) {
  const auto stamp = parse_time_field(field);
  return stamp && !stamp->partial ? std::optional(stamp->time) : std::nullopt;
}

std::string on_one_line(const Document& record) {
  return record.dump(-1, ' ', false, Document::error_handler_t::replace);
}

// Datadog's host is the node, and its tags name the pod.
void name_by_tags(const Document& object, Entry& entry) {
  const auto tags = object.find("tags");
  if (tags == object.end() || !tags->is_array()) return;
  for (const Document& tag : *tags) {
    Cursor in(tag.is_string() ? std::string_view(tag.get_ref<const std::string&>()) : "");
    if (in.skip("pod_name:")) entry.host = in.rest();
    if (in.skip("kube_container_name:")) entry.stream = in.rest();
  }
}

Entry entry_around(std::string text, const Document& object) {
  const auto time = first_text(object, kTimeFields);
  Entry entry{.text = std::move(text),
              .time = time ? time_in(*time) : std::nullopt,
              .host = host_of_log_stream(first_text(object, kHostFields).value_or("")),
              .stream = first_text(object, kStreamFields).value_or(""),
              .level = first_text(object, kLevelFields).value_or("")};
  if (const Document* offset = member_at(object, "log.offset");
      offset && offset->is_number_integer())
    entry.offset = offset->get<std::int64_t>();
  name_by_tags(object, entry);
  return entry;
}

// What a runtime or a shipper adds to a line. The journal's names are in capitals.
bool is_shippers_member(std::string_view key) {
  constexpr auto kAdded = std::to_array<std::string_view>(
      {"stream", "source", "time", "timestamp", "@timestamp", "host", "hostname", "logtag", "tag",
       "container_id", "container_name", "kubernetes", "docker"});
  return std::ranges::count(kAdded, key) > 0 ||
         std::ranges::none_of(key, [](char c) { return c >= 'a' && c <= 'z'; });
}

// The line in {"message": LINE, "stream": "stdout"}, which a logger's own record is not.
std::optional<std::string> shipped_line(const Document& object) {
  for (const char* name : {"log", "message", "MESSAGE", "msg", "line"}) {
    const auto line = object.find(name);
    if (line == object.end() || !line->is_string()) continue;
    bool is_shipped = true;
    for (const auto& member : object.items())
      is_shipped = is_shipped && (member.key() == name || is_shippers_member(member.key()));
    // Fluent Bit adds whatever it is told to.
    if (is_shipped || (line.key() == "log" && object.contains("kubernetes"))) return *line;
  }
  return std::nullopt;
}

// A line as it was logged, or else the logger's own record.
std::optional<std::string> text_in(const Document& object, const std::string& time) {
  std::optional<std::string> text = first_text(object, kTextFields);
  const bool is_line = text && (leading_time(*text) || object.contains("_raw"));
  if (const auto payload = object.find("jsonPayload");
      payload != object.end() && payload->is_object()) {
    // Google's agent puts a plain line there too, with nothing beside it.
    if (text && is_line) return text;
    if (auto line = shipped_line(*payload)) return line;
    Document record = *payload;
    record.emplace("timestamp", time);
    if (object.contains("severity")) record.emplace("severity", object["severity"]);
    return on_one_line(record);
  }
  // The console of Logs Insights saves a message that is JSON as an object.
  if (const auto parsed = object.find("@message"); parsed != object.end() && parsed->is_object()) {
    return on_one_line(*parsed);
  }
  if (!text || is_line || !first_text(object, kLoggersFields)) return text;
  Document record = object;
  for (Document& member : record) {
    if (member.is_array() && member.size() == 1) member = Document(member.front());
  }
  return on_one_line(record);
}

std::optional<Entry> entry_in(const Document& object) {
  const auto time = first_text(object, kTimeFields);
  auto text = time ? text_in(object, *time) : std::nullopt;
  return text ? std::optional(entry_around(std::move(*text), object)) : std::nullopt;
}

// Tells the parser's callback which line it has reached.
struct CountingIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  const char* at = nullptr;
  LineNumber* line = nullptr;

  reference operator*() const { return *at; }
  CountingIterator& operator++() {
    if (*at++ == '\n') ++*line;
    return *this;
  }
  bool operator==(const CountingIterator& other) const { return at == other.at; }
};

// Hands over each entry as soon as it is parsed, and drops it from the document.
class EntryFinder {
 public:
  // `text_key` is empty, or the member that holds the lines in an unknown wrapper.
  EntryFinder(const Unwrapper::Emit& emit, LineNumber first_line, std::string_view text_key)
      : emit_(emit), text_key_(text_key), line_(first_line) {}

  // False if the text is no whole JSON.
  bool read(std::string_view text) {
    check_json_depth(text);
    const auto on_event = [this](int depth, Document::parse_event_t event, Document& parsed) {
      see(static_cast<std::size_t>(depth), event, parsed);
      return true;
    };
    const Document rest =
        Document::parse(CountingIterator{text.data(), &line_},
                        CountingIterator{text.data() + text.size(), &line_}, on_event, false);
    return !rest.is_discarded();
  }

 private:
  void see(std::size_t depth, Document::parse_event_t event, Document& parsed) {
    using Event = Document::parse_event_t;
    if (keys_.size() < depth + 2) keys_.resize(depth + 2);
    if (event == Event::key) {
      const auto& key = parsed.get_ref<const std::string&>();
      keys_[depth] = key;
      if (key == "jsonPayload") text_line_ = line_;
      text_follows_ =
          holds_text(key) || key == "values" || (key == "value" && after_message_field_);
    } else if (event == Event::array_start) {
      keys_[depth + 1].clear();
    } else if (event == Event::value) {
      if (text_follows_) text_line_ = line_;
      after_message_field_ = parsed == "@message";
    } else if (event == Event::array_end) {
      take_array(parsed);
    } else if (event == Event::object_end && !is_part_of_entry(depth)) {
      take_object(parsed);
    }
  }

  bool holds_text(std::string_view key) const {
    if (!text_key_.empty()) return key == text_key_;
    return std::ranges::count(kTextFields, key) > 0 || key == "text";
  }

  // Such an object may have a message and a time of its own.
  bool is_part_of_entry(std::size_t depth) const {
    const std::string& key = keys_[depth];
    return key == "jsonPayload" || key == "@message" || key == "fields" ||
           (key == "attributes" && keys_[depth - 1] == key);
  }

  void take_array(Document& array) {
    if (array.size() >= 2 && array[0].is_string() && array[1].is_string() && time_in(array[0])) {
      pair_lines_.push_back(text_line_);
      return;
    }
    // Logs Insights: [{"field": "@message", "value": "..."}, ...]
    Document row = Document::object();
    for (const Document& cell : array) {
      if (!cell.contains("field") || !cell.contains("value") || !cell["field"].is_string()) return;
      row[cell["field"].get<std::string>()] = cell["value"];
    }
    if (emit_if_entry(row)) array = nullptr;
  }

  void take_object(Document& object) {
    const bool is_hit = object.contains("_index") && object.contains("fields");
    // A hit that has a source too has been handed over.
    if (is_hit && !object.contains("_source")) emit_if_entry(object["fields"]);
    if (is_hit || emit_loki_stream(object) || emit_if_entry(object)) object = nullptr;
  }

  bool emit_if_entry(const Document& object) {
    auto entry = text_key_.empty() ? entry_in(object) : std::nullopt;
    if (auto text = text_key_.empty() ? std::nullopt : first_text(object, Names(&text_key_, 1))) {
      entry = entry_around(std::move(*text), object);
    }
    if (!entry) return false;
    entry->line = text_line_;
    emit_(std::move(*entry));
    return true;
  }

  // {"stream": {LABELS}, "values": [["NANOSECONDS", "text"], ...]}
  bool emit_loki_stream(const Document& object) {
    if (!object.contains("stream") || !object.contains("values")) return false;
    Entry named;
    name_by_labels(on_one_line(object["stream"]), named);
    std::size_t index = 0;
    for (const Document& pair : object["values"]) {
      if (!pair.is_array() || pair.size() < 2 || !pair[0].is_string() || !pair[1].is_string())
        continue;
      emit_({.text = pair[1],
             .line = index < pair_lines_.size() ? pair_lines_[index++] : line_,
             .time = time_in(pair[0]),
             .host = named.host,
             .stream = named.stream});
    }
    pair_lines_.clear();
    return true;
  }

  const Unwrapper::Emit& emit_;
  std::string_view text_key_;
  std::vector<std::string> keys_;  // by depth: the member that is being read
  LineNumber line_;
  LineNumber text_line_ = line_;
  bool text_follows_ = false;
  bool after_message_field_ = false;
  std::vector<LineNumber> pair_lines_;
};

class JsonUnwrapper : public Unwrapper {
 public:
  JsonUnwrapper(bool one_to_a_line, std::string text_key)
      : one_to_a_line_(one_to_a_line), text_key_(std::move(text_key)) {}

  std::string caveat() const override {
    if (text_key_.empty()) return {};
    return fmt::format(
        "an unknown wrapper: its member \"{}\" is read as the lines, and its hosts may be mixed",
        clip(text_key_, 40));
  }

  void take(const Line& line, const Emit& emit) override {
    // Splunk's export repeats its previews among the results, and may end in a row with none.
    if (line.text.starts_with(R"({"preview":true)") ||
        line.text == R"({"preview":false,"lastrow":true})") {
      return;
    }
    if (one_to_a_line_) return unwrap(line.text, line.number, emit);
    if (document_.empty()) first_line_ = line.number;
    document_.append(line.text).append("\n");
    if (document_.size() > limits::kExportBytes) throw ReadError(too_large_to_hold());
    // Several answers may have been appended to one file.
    if (line.text == "}" || line.text == "]") finish(emit);
  }

  void finish(const Emit& emit) override {
    if (!document_.empty()) unwrap(std::exchange(document_, {}), first_line_, emit);
  }

 private:
  // What holds no entry is passed on as it is.
  void unwrap(std::string_view text, LineNumber line, const Emit& emit) const {
    bool found = false;
    const Emit noting = [&](Entry entry) {
      found = true;
      emit(std::move(entry));
    };
    const bool whole = EntryFinder(noting, line, text_key_).read(text);
    if (found && !whole) throw ReadError("the JSON is cut off or damaged");
    if (!found) emit({.text = std::string(text), .line = line, .spans_lines = true});
  }

  bool one_to_a_line_;
  std::string text_key_;
  std::string document_;
  LineNumber first_line_ = 0;
};

// Members that only a platform or its shipper adds, beside a text.
bool is_marked(std::string_view head) {
  static const Pattern mark(
      R"re("(?:_raw|_source|textPayload|jsonPayload|logStreamName|ingestionTime|resultType)" ?: ?|"(?:field": ?")?@message"|"_index" ?: ?"|"line":".*"timestamp":"|"kubernetes" ?: ?\{|"labels":\{.*"line":"|"type": ?"log")re");
  return mark.found_in(head);
}

// Whatever wrote it, an object that adds no more than a time and an origin to a line is a wrapper.
bool is_bare_wrapper(std::string_view line) {
  const Document object = Document::parse(line, nullptr, false);
  if (!object.is_object() || object.contains("stream") || object.contains("severity")) return false;
  const auto entry = entry_in(object);
  return entry && leading_time(entry->text);
}

// The member whose values are lines of some file, in a wrapper that nobody knows.
std::string key_of_logged_lines(std::string_view head) {
  constexpr int kFewestLines = 3;
  static const Pattern member(R"re("([^"\\]{1,40})" ?: ?"((?:[^"\\]|\\.)*)")re");
  struct Values {
    int all = 0;
    int logged = 0;
  };
  std::map<std::string_view, Values> by_key;
  while (const auto match = member.search(head)) {
    Cursor value(match->back());
    value.skip("\\t");
    Values& values = by_key[(*match)[1]];
    ++values.all;
    if (looks_logged(value.rest())) ++values.logged;
    head.remove_prefix(match->front().data() + match->front().size() - head.data());
  }
  // Docker's and the journal's records are prefixes, and a logger's own are no wrapper.
  const bool is_known = (by_key.contains("stream") && by_key.contains("log")) ||
                        by_key.contains("__REALTIME_TIMESTAMP") || by_key.contains("kind") ||
                        by_key.contains("level") || by_key.contains("log.level");
  const auto best =
      std::ranges::max_element(by_key, {}, [](const auto& each) { return each.second.logged; });
  if (is_known || best == by_key.end()) return {};
  const auto [all, logged] = best->second;
  return logged >= kFewestLines && 5 * logged >= all ? std::string(best->first) : "";
}

}  // namespace

void unwrap_shipped(Entry& entry) {
  if (!entry.text.starts_with('{')) return;
  // Most are a logger's records, which need not be parsed twice.
  if (contains(entry.text, R"("level":)") && !contains(entry.text, "\"kubernetes\"")) return;
  check_json_depth(entry.text);
  const Document object = Document::parse(entry.text, nullptr, false);
  auto line = object.is_object() ? shipped_line(object) : std::nullopt;
  if (!line) return;
  Entry inner = entry_around(std::move(*line), object);
  entry.text = std::move(inner.text);
  entry.spans_lines = false;
  if (inner.time) entry.time = inner.time;
  if (!inner.host.empty()) entry.host = std::move(inner.host);
  if (!inner.stream.empty()) entry.stream = std::move(inner.stream);
}

void join_with_level(Entry& entry) {
  entry.text = on_one_line(
      {{"timestamp", to_iso(*entry.time)}, {"level", entry.level}, {"message", entry.text}});
}

std::unique_ptr<Unwrapper> json_unwrapper(std::string_view head) {
  static const Pattern opening(R"(^\s*(?:\{\s*"|\[\s*[{\[]))");
  if (!opening.found_in(head)) return nullptr;
  const std::string_view first = trim(head.substr(0, head.find_first_of("\r\n")));
  const bool one_to_a_line = first.size() == head.size() || Document::accept(first);
  const bool is_known = is_marked(head) || is_bare_wrapper(first);
  std::string text_key = is_known ? "" : key_of_logged_lines(head);
  if (!is_known && text_key.empty()) return nullptr;
  return std::make_unique<JsonUnwrapper>(one_to_a_line, std::move(text_key));
}

}  // namespace diag::exports
