// One JSON object to a line, under any of the usual names for its fields.
#include <fmt/core.h>

#include <bitset>
#include <nlohmann/json.hpp>
#include <span>

#include "evidence/logs/parse/field_names.h"
#include "evidence/logs/parse/layouts.h"
#include "evidence/logs/traffic/request_fields.h"
#include "input/lines/json_depth.h"

namespace diag::logs {
namespace {

using Json = nlohmann::json;
using Keys = std::span<const std::string_view>;

// A key with a dot may be written flat or nested: "log.level", or "level" within "log".
const Json* find_member(const Json& object, std::string_view key) {
  for (const Json* within = &object;;) {
    if (const auto flat = within->find(key); flat != within->end()) return &*flat;
    const std::size_t dot = key.find('.');
    if (dot == std::string_view::npos) return nullptr;
    const auto outer = within->find(key.substr(0, dot));
    if (outer == within->end()) return nullptr;
    within = &*outer;
    key.remove_prefix(dot + 1);
  }
}

// A record is asked for a hundred keys and has ten, so most answers come from a filter.
class Object {
 public:
  explicit Object(const Json& json) : json_(json) {
    if (!json.is_object()) return;
    for (const auto& member : json.get_ref<const Json::object_t&>()) keys_.set(slot(member.first));
  }

  const Json* find(std::string_view key) const {
    return keys_[slot(key)] ? find_member(json_, key) : nullptr;
  }

 private:
  static constexpr std::size_t kSlots = 512;

  // Of the key's first part, which is the same whether it is written flat or nested.
  static std::size_t slot(std::string_view key) {
    std::size_t hash = 0;
    for (std::size_t at = 0; at < key.size() && at < 4 && key[at] != '.'; ++at) {
      hash = hash * 31 + static_cast<unsigned char>(key[at]);
    }
    return hash % kSlots;
  }

  const Json& json_;
  std::bitset<kSlots> keys_;
};

// A text, a number, or an array of lines.
std::string text_of(const Json& member) {
  if (member.is_string()) return member.get<std::string>();
  if (member.is_number()) return member.dump();
  std::string lines;
  if (!member.is_array()) return lines;
  for (const Json& item : member) {
    if (item.is_string()) lines += item.get<std::string>() + '\n';
  }
  return lines;
}

std::string text_of(const Object& object, Keys keys) {
  for (const std::string_view key : keys) {
    const Json* member = object.find(key);
    if (member == nullptr) continue;
    if (std::string text = text_of(*member); !text.empty()) return text;
  }
  return {};
}

std::string text_of(const Object& object, std::initializer_list<std::string_view> keys) {
  return text_of(object, Keys(keys.begin(), keys.size()));
}

// A number may stand beside the words, as WiredTiger's errno does.
std::string error_of(const Object& record) {
  for (const std::string_view key : kErrorKeys) {
    const Json* member = record.find(key);
    if (member != nullptr && member->is_string()) return member->get<std::string>();
  }
  return {};
}

std::optional<Level> level_of(const Object& record) {
  const std::string word = text_of(record, kLevelKeys);
  if (const auto number = to_integer(word)) {
    // Syslog's severities, as in GELF, and the tens of pino and Bunyan.
    constexpr std::array kSyslog = {Level::fatal, Level::fatal, Level::fatal, Level::error,
                                    Level::warn,  Level::info,  Level::info,  Level::debug};
    if (*number < std::ssize(kSyslog)) return kSyslog.at(*number);
    if (*number % 10 == 0 && *number <= 60) return static_cast<Level>(*number / 10 - 1);
    const std::string name = text_of(record, {"level_name"});  // Monolog
    return parse_level_in_any_case(name);
  }
  // MongoDB numbers its debug levels.
  if (word.size() == 1 || (word.size() == 2 && is_digit(word[1]))) {
    return parse_level_letter(word.front());
  }
  return parse_level_in_any_case(word);
}

const Json* first_member(const Object& object, std::initializer_list<std::string_view> keys) {
  for (const std::string_view key : keys) {
    const Json* member = object.find(key);
    if (member != nullptr && member->is_structured()) return member;
  }
  return nullptr;
}

void print_frames(const Object& thrown, std::string& trace) {
  const Json* frames = first_member(thrown, {"extendedStackTrace", "stepArray", "frames"});
  if (frames == nullptr) return;
  for (const Json& item : *frames) {
    const Object frame(item);
    const std::string file = text_of(frame, {"file", "fileName"});
    const std::string place =
        file.empty() ? "Unknown Source"
                     : fmt::format("{}:{}", file, text_of(frame, {"line", "lineNumber"}));
    trace += fmt::format("\n\tat {}.{}({})", text_of(frame, {"class", "className"}),
                         text_of(frame, {"method", "methodName"}), place);
  }
}

// A printed trace, or else the objects that log4j's JsonLayout, logback's JsonEncoder and Quarkus
// make of one. ECS may give the class and the message alone.
std::string trace_of(const Object& record) {
  std::string trace = text_of(record, kTraceKeys);
  if (!trace.empty()) return trace;
  for (const Json* next = first_member(record, {"thrown", "throwable", "exception"}); next;) {
    const Object thrown(*next);
    const std::string type =
        text_of(thrown, {"name", "className", "exceptionType", "exception_class"});
    if (type.empty()) break;
    const std::string message = text_of(thrown, {"message", "exception_message"});
    trace += fmt::format("{}{}{}{}", trace.empty() ? "" : "\nCaused by: ", type,
                         message.empty() ? "" : ": ", message);
    print_frames(thrown, trace);
    next = first_member(thrown, {"cause", "causedBy.exception"});
  }
  const std::string type = text_of(record, {"error.type"});
  if (!trace.empty() || !contains(type, ".")) return trace;
  const std::string message = text_of(record, {"error.message"});
  return message.empty() ? type : type + ": " + message;
}

std::optional<Stamp> stamp_of(const Object& record) {
  auto stamp = parse_time_field(text_of(record, kTimeKeys));
  const auto nanos = to_integer(text_of(record, {"instant.nanoOfSecond"}));
  if (stamp && nanos) stamp->time.wall += Duration(*nanos % 1'000'000'000);
  return stamp;
}

// The texts of a request, which its views point into once they are stored.
struct JsonRequest {
  HttpRequest request;
  std::string method, path, upstream;
};

std::optional<Elapsed> elapsed_of(const Object& record) {
  for (const auto& [key, unit] : kElapsedKeys) {
    const Json* member = record.find(key);
    if (member == nullptr) continue;
    const bool envoys = key == "duration" && record.find("response_flags") != nullptr;
    const auto known = envoys ? std::chrono::milliseconds(1) : unit;
    // A small one would be printed with an exponent.
    if (member->is_number_float() && *member >= 0 && *member < 1e15) {
      return Elapsed{member->get<double>(), known, true};
    }
    if (const auto elapsed = parse_elapsed(text_of(*member), known)) return elapsed;
  }
  return std::nullopt;
}

// A status under one of the rarer names counts only beside a path.
std::optional<JsonRequest> request_of(const Object& record) {
  std::string code = text_of(record, kStatusKeys);
  const bool is_usual = !code.empty();
  if (!is_usual) code = text_of(record, kRarerStatusKeys);
  const auto status = to_integer(code);
  if (!status || *status < 100 || *status >= 600) return std::nullopt;
  JsonRequest found{{.status = static_cast<int>(*status), .format = "JSON"}};
  const std::string asked = text_of(record, kPathKeys);
  HttpRequest line;
  read_request_line(asked, line);
  if (line.path.empty() && !asked.starts_with('/') && !contains(asked, "://")) {
    return is_usual ? std::optional(found) : std::nullopt;
  }
  found.method = line.path.empty() ? text_of(record, kMethodKeys) : std::string(line.method);
  found.path = line.path.empty() ? asked : std::string(line.path);
  found.upstream = upstream_in(text_of(record, kUpstreamKeys));
  found.request.elapsed = elapsed_of(record);
  return found;
}

// Tomcat keeps the brackets of the common format.
std::optional<Stamp> stamp_of_request(const Object& record) {
  const std::string time = text_of(record, kRequestTimeKeys);
  const bool bracketed = time.starts_with('[') && time.ends_with(']');
  return parse_time_field(bracketed ? time.substr(1, time.size() - 2) : time);
}

}  // namespace

std::optional<Header> read_json(std::string_view line, std::string& storage) {
  // The comma makes it an element of an array.
  if (line.starts_with(", {")) line.remove_prefix(2);
  if (!line.starts_with('{')) return std::nullopt;
  line = trim(line);
  if (line.ends_with(',')) line.remove_suffix(1);
  if (!line.ends_with('}')) return std::nullopt;
  check_json_depth(line);
  const Json parsed = Json::parse(line, nullptr, false);
  if (!parsed.is_object()) return std::nullopt;
  const Object record(parsed);
  Header header{.stamp = stamp_of(record), .level = level_of(record), .body_is_message = true};
  const auto found = request_of(record);
  if (found) header.request = found->request;
  if (found && !found->path.empty() && !header.stamp) header.stamp = stamp_of_request(record);
  std::string text = text_of(record, kMessageKeys);
  if (text.empty() ? !header.stamp || !(header.level || header.request)
                   : !header.stamp && !header.level) {
    return std::nullopt;
  }
  header.is_distinctive = header.stamp && !text.empty();
  const std::string trace = trace_of(record);
  if (const std::string error = error_of(record); text.empty() || !contains(trace, error))
    add_error_field(text, error);
  if (!trace.empty()) text += '\n' + trace;
  const std::string thread =
      text_of(record, {"thread_name", "thread", "threadName", "process.thread.name", "ctx"});
  const std::string host = text_of(record, {"host.hostname", "host.name"});
  storage = text + thread + host;
  if (found) storage += found->method + found->path + found->upstream;
  Cursor stored(storage);
  header.text = stored.take(text.size());
  header.thread = stored.take(thread.size());
  header.host = stored.take(host.size());
  if (found) {
    header.request->method = stored.take(found->method.size());
    header.request->path = stored.take(found->path.size());
    header.request->upstream = stored.rest();
  }
  return header;
}

}  // namespace diag::logs
