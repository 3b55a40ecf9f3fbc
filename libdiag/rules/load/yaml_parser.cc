#include <fmt/core.h>
#include <yaml.h>

#include <algorithm>
#include <map>
#include <optional>

#include "rules/yaml.h"

namespace diag::rules {
namespace {

std::string_view chars(const yaml_char_t* text) {
  return text == nullptr ? "" : reinterpret_cast<const char*>(text);
}

class YamlEvents {
 public:
  YamlEvents(const std::string& file, std::string_view text) : file_(file), text_(text) {
    if (yaml_parser_initialize(&parser_) == 0) throw std::bad_alloc();
    yaml_parser_set_input_string(&parser_, reinterpret_cast<const yaml_char_t*>(text.data()),
                                 text.size());
  }
  ~YamlEvents() {
    yaml_event_delete(&event_);
    yaml_parser_delete(&parser_);
  }
  YamlEvents(const YamlEvents&) = delete;
  YamlEvents& operator=(const YamlEvents&) = delete;

  // Null at the end.
  const yaml_event_t* next() {
    yaml_event_delete(&event_);
    if (yaml_parser_parse(&parser_, &event_) == 0) fail();
    return event_.type == YAML_STREAM_END_EVENT ? nullptr : &event_;
  }

 private:
  [[noreturn]] void fail() const {
    if (parser_.error == YAML_MEMORY_ERROR) throw std::bad_alloc();
    const std::string message = fmt::format("not valid YAML: {}", parser_.problem);
    if (parser_.error == YAML_READER_ERROR) {
      const auto lines = std::ranges::count(text_.substr(0, parser_.problem_offset), '\n');
      throw UserError({file_, static_cast<int>(lines) + 1}, message, "save the file as UTF-8");
    }
    throw UserError({file_, static_cast<int>(parser_.problem_mark.line) + 1}, message,
                    "quote a text that holds ': ' or begins with '{' or '['");
  }

  const std::string& file_;
  std::string_view text_;
  yaml_parser_t parser_{};
  yaml_event_t event_{};
};

std::string scalar_text(const yaml_event_t& event) {
  const auto& scalar = event.data.scalar;
  const std::string_view text(reinterpret_cast<const char*>(scalar.value), scalar.length);
  const bool spells_null = text == "~" || text == "null" || text == "Null" || text == "NULL";
  return std::string(spells_null && scalar.style == YAML_PLAIN_SCALAR_STYLE ? "" : text);
}

}  // namespace

class YamlBuilder {
 public:
  explicit YamlBuilder(const std::string& file)
      : file_(std::make_shared<Yaml::File>(Yaml::File{.name = file})) {
    root_.file_ = file_;
  }

  Yaml take() { return std::move(root_); }

  void hear(const yaml_event_t& event) {
    Yaml node;
    node.file_ = file_;
    node.line_ = static_cast<int>(event.start_mark.line) + 1;
    switch (event.type) {
      case YAML_DOCUMENT_START_EVENT:
        if (nodes_ > 0) node.fail("a rule file holds one YAML document");
        return;
      case YAML_ALIAS_EVENT: return add_alias(node, chars(event.data.alias.anchor));
      case YAML_SCALAR_EVENT:
        node.text_ = scalar_text(event);
        return add(std::move(node), chars(event.data.scalar.anchor), nodes_);
      case YAML_SEQUENCE_START_EVENT:
        node.form_ = Yaml::Form::sequence;
        return open(std::move(node), chars(event.data.sequence_start.anchor));
      case YAML_MAPPING_START_EVENT:
        node.form_ = Yaml::Form::map;
        return open(std::move(node), chars(event.data.mapping_start.anchor));
      case YAML_SEQUENCE_END_EVENT:
      case YAML_MAPPING_END_EVENT: return close();
      default: return;
    }
  }

 private:
  struct Open {
    Yaml node;
    std::string anchor;
    std::size_t nodes_before;
    std::optional<Yaml> key;
  };
  struct Anchored {
    Yaml node;
    std::size_t nodes = 0;
  };

  void add_alias(const Yaml& alias, std::string_view anchor) {
    const auto named = anchors_.find(std::string(anchor));
    if (named == anchors_.end()) {
      alias.fail(fmt::format("no anchor &{} is complete before this alias", anchor),
                 "quote a text that begins with '*'");
    }
    nodes_ += named->second.nodes;
    add(named->second.node, "", nodes_);
  }

  void open(Yaml node, std::string_view anchor) {
    constexpr std::size_t kDeepest = 32;
    if (open_.size() == kDeepest) node.fail(fmt::format("nested deeper than {}", kDeepest));
    node.children_ = std::make_shared<std::vector<Yaml>>();
    open_.push_back({std::move(node), std::string(anchor), nodes_});
  }

  void close() {
    Open done = std::move(open_.back());
    open_.pop_back();
    done.node.children_->shrink_to_fit();
    add(std::move(done.node), done.anchor, done.nodes_before);
  }

  void add(Yaml node, std::string_view anchor, std::size_t nodes_before) {
    // Aliases of aliases grow exponentially.
    constexpr std::size_t kMostNodes = 500'000;
    if (++nodes_ > kMostNodes) node.fail(fmt::format("more than {} values", kMostNodes));
    if (!anchor.empty()) anchors_[std::string(anchor)] = {node, nodes_ - nodes_before};
    if (open_.empty()) {
      root_ = std::move(node);
      return;
    }
    Open& parent = open_.back();
    if (parent.node.form_ == Yaml::Form::map) {
      if (!parent.key) {
        if (parent.node.find(node.text())) node.fail(fmt::format("'{}' stands twice", node.text_));
        parent.key = std::move(node);
        return;
      }
      node.key_ = std::move(parent.key->text_);
      node.line_ = parent.key->line_;
      parent.key.reset();
    }
    parent.node.children_->push_back(std::move(node));
  }

  std::shared_ptr<Yaml::File> file_;
  Yaml root_;
  std::vector<Open> open_;
  std::map<std::string, Anchored> anchors_;
  std::size_t nodes_ = 0;
};

Yaml Yaml::parse(const std::string& file, const std::string& text) {
  YamlEvents events(file, text);
  YamlBuilder builder(file);
  while (const yaml_event_t* event = events.next()) builder.hear(*event);
  return builder.take();
}

}  // namespace diag::rules
