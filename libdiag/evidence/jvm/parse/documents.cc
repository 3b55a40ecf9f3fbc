#include "evidence/jvm/parse/documents.h"

#include <expat.h>
#include <yaml.h>

#include <algorithm>
#include <memory>
#include <new>
#include <utility>
#include <vector>

#include "core/strings.h"

namespace diag::jvm {
namespace {

constexpr int kMostRestarts = 20;

// Keys and times are ASCII. Without the other bytes, no encoding is wrong and the libraries count
// lines as diag does.
std::string as_ascii(DocumentLines lines) {
  std::string text;
  for (const std::string& line : lines) {
    for (const char c : line) text += (c >= ' ' && c <= '~') || c == '\t' ? c : '_';
    text += '\n';
  }
  return text;
}

struct Stop {
  DocumentFault fault;
  std::size_t resume_at;
};

// `read_from(line)` reads to the end, or to a Stop.
template <class Read>
std::optional<DocumentFault> read_in_parts(DocumentLines lines, Read read_from) {
  std::optional<DocumentFault> first;
  std::size_t start = 0;
  for (int part = 0; part <= kMostRestarts && start < lines.size(); ++part) {
    const std::optional<Stop> stop = read_from(start);
    if (!stop) break;
    if (!first) first = {std::min(stop->fault.line, lines.size() - 1), stop->fault.reason};
    start = std::max(stop->resume_at, start + 1);
  }
  return first;
}

// Newer releases of expat deprecate the one function that older ones have.
std::size_t current_line(auto* parser) {
  if constexpr (requires { XML_GetCurrentLineNumber64(parser); }) {
    return XML_GetCurrentLineNumber64(parser);
  } else {
    return XML_GetCurrentLineNumber(parser);
  }
}

class XmlReader {
 public:
  XmlReader(DocumentLines lines, const OnValue& on_value) : lines_(lines), on_value_(on_value) {}

  std::optional<Stop> read_from(std::size_t start) {
    // Inside this root a DOCTYPE is an error, so the text can declare no entity. Naming a DTD,
    // which expat never opens, makes it pass over references to one.
    const std::string text =
        "<!DOCTYPE diag SYSTEM ''><diag>" + as_ascii(lines_.subspan(start)) + "</diag>";
    parser_.reset(XML_ParserCreate("US-ASCII"));
    if (!parser_) throw std::bad_alloc();
    start_ = start;
    XML_SetUserData(parser_.get(), this);
    XML_SetElementHandler(
        parser_.get(),
        [](void* self, const char* name, const char** attributes) {
          static_cast<XmlReader*>(self)->open(name, attributes);
        },
        [](void* self, const char* name) { static_cast<XmlReader*>(self)->close(name); });
    XML_SetCharacterDataHandler(parser_.get(), [](void* self, const char* data, int size) {
      static_cast<XmlReader*>(self)->add({data, static_cast<std::size_t>(size)});
    });
    // So that "1&zero;0" is not taken for 10.
    XML_SetSkippedEntityHandler(parser_.get(), [](void* self, const char* /*name*/, int /*kind*/) {
      static_cast<XmlReader*>(self)->add("&");
    });
    const XML_Status status =
        XML_Parse(parser_.get(), text.data(), static_cast<int>(text.size()), 1);
    for (const Found& each : std::exchange(found_, {})) on_value_({each.key, each.text, each.line});
    if (status == XML_STATUS_OK) return std::nullopt;
    const XML_Error error = XML_GetErrorCode(parser_.get());
    // After any other fault, the next line may be inside a comment.
    return Stop{{line(), line() < lines_.size() ? XML_ErrorString(error) : "it is cut off"},
                error == XML_ERROR_TAG_MISMATCH ? line() + 1 : lines_.size()};
  }

 private:
  struct Found {
    std::string key;
    std::string text;
    std::size_t line;
  };

  std::size_t line() const { return start_ + current_line(parser_.get()) - 1; }

  void open(std::string_view element, const char** attributes) {
    text_.clear();
    if (element != "property") return;
    key_.clear();
    for (; *attributes != nullptr; attributes += 2) {
      if (std::string_view(attributes[0]) == "name") key_ = attributes[1];
    }
  }

  void add(std::string_view data) {
    if (text_.empty() && data.find_first_not_of(" \t\n") == std::string_view::npos) return;
    if (text_.empty()) text_line_ = line();
    text_ += data;
  }

  void close(std::string_view element) {
    std::string text = std::exchange(text_, {});
    text.erase(text.find_last_not_of(" \t\n") + 1);
    if (element == "name") {
      key_ = trim(text);
    } else if ((element == "value" || element == "property") && !key_.empty()) {
      found_.push_back({std::exchange(key_, {}), std::string(trim(text)), text_line_});
    }
  }

  DocumentLines lines_;
  const OnValue& on_value_;
  std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser_{nullptr, XML_ParserFree};
  std::size_t start_ = 0;
  std::string key_;
  std::string text_;
  std::size_t text_line_ = 0;
  std::vector<Found> found_;  // held until expat returns, as `on_value_` may throw
};

class YamlReader {
 public:
  YamlReader(DocumentLines lines, std::size_t start, const OnValue& on_value)
      : text_(as_ascii(lines.subspan(start))), start_(start), on_value_(on_value) {
    if (yaml_parser_initialize(&parser_) == 0) throw std::bad_alloc();
    yaml_parser_set_input_string(&parser_, reinterpret_cast<const unsigned char*>(text_.data()),
                                 text_.size());
  }
  YamlReader(const YamlReader&) = delete;
  YamlReader& operator=(const YamlReader&) = delete;
  ~YamlReader() {
    yaml_event_delete(&event_);
    yaml_parser_delete(&parser_);
  }

  std::optional<Stop> read() {
    // libyaml's time grows with the square of the depth.
    constexpr std::size_t kDeepest = 100;
    while (event_.type != YAML_STREAM_END_EVENT) {
      yaml_event_delete(&event_);
      if (yaml_parser_parse(&parser_, &event_) == 0) {
        const std::size_t line = start_ + parser_.problem_mark.line;
        return Stop{{line, parser_.problem ? parser_.problem : "out of memory"}, line};
      }
      take_event();
      if (open_.size() > kDeepest) {
        const std::size_t line = start_ + event_.start_mark.line;
        return Stop{{line, "it is nested too deeply"}, line + 1};
      }
    }
    return std::nullopt;
  }

 private:
  struct Collection {
    bool is_map;
    std::optional<std::string> key;  // whose value comes next
  };

  void take_event() {
    switch (event_.type) {
      case YAML_MAPPING_START_EVENT: open_.push_back({true}); break;
      case YAML_SEQUENCE_START_EVENT: open_.push_back({false}); break;
      case YAML_MAPPING_END_EVENT:
      case YAML_SEQUENCE_END_EVENT:
        open_.pop_back();
        end_node({});
        break;
      case YAML_ALIAS_EVENT: end_node({}); break;
      case YAML_SCALAR_EVENT: take_scalar(); break;
      default: break;
    }
  }

  void take_scalar() {
    const auto& scalar = event_.data.scalar;
    const std::string_view text(reinterpret_cast<const char*>(scalar.value), scalar.length);
    if (!open_.empty() && open_.back().key) {
      const std::size_t first = event_.start_mark.line;
      const bool is_block = scalar.style == YAML_LITERAL_SCALAR_STYLE;
      on_value_({path(), text, start_ + first,
                 is_block && event_.end_mark.line > first ? event_.end_mark.line - first - 1 : 0});
    }
    end_node(text);
  }

  // In a map, nodes are keys and values in turn.
  void end_node(std::string_view text) {
    // Settings are known by how their keys end.
    constexpr std::size_t kLongestKey = 200;
    if (open_.empty() || !open_.back().is_map) return;
    std::optional<std::string>& key = open_.back().key;
    if (key) {
      key.reset();
    } else {
      key = text.substr(text.size() - std::min(text.size(), kLongestKey));
    }
  }

  std::string path() const {
    std::string joined;
    for (const Collection& collection : open_) {
      if (collection.key) joined.append(joined.empty() ? "" : ".").append(*collection.key);
    }
    return joined;
  }

  std::string text_;
  std::size_t start_;
  const OnValue& on_value_;
  yaml_parser_t parser_{};
  yaml_event_t event_{};
  std::vector<Collection> open_;
};

}  // namespace

std::optional<DocumentFault> read_xml_values(DocumentLines lines, const OnValue& on_value) {
  XmlReader reader(lines, on_value);
  return read_in_parts(lines, [&](std::size_t start) { return reader.read_from(start); });
}

std::optional<DocumentFault> read_yaml_values(DocumentLines lines, const OnValue& on_value) {
  return read_in_parts(
      lines, [&](std::size_t start) { return YamlReader(lines, start, on_value).read(); });
}

}  // namespace diag::jvm
