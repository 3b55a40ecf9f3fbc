#pragma once

#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.h"
#include "core/value.h"

namespace diag::rules {

// A YAML node that knows its line. Scalars stay text, so that each is read by the type of the
// field it is compared with. Every accessor throws UserError for a node of another shape.
class Yaml {
 public:
  enum class Form { scalar, sequence, map };

  // Throws UserError for bad YAML and for a key that stands twice.
  static Yaml parse(const std::string& file, const std::string& text);

  Form form() const { return form_; }
  Location where() const { return {file_->name, line_}; }
  // The pack that the node's file is part of; empty outside packs.
  const std::string& pack() const { return file_->pack; }
  // Holds for every node of the file.
  void set_pack(const std::string& name) { file_->pack = name; }
  // The key under which this node stands in a map.
  const std::string& key() const { return key_; }

  const std::string& text() const;
  Value value(Type type) const;
  // A sequence's items; any other node counts as a sequence of itself.
  std::span<const Yaml> items() const;
  std::span<const Yaml> entries() const;

  // Null if the map has no such key.
  const Yaml* find(std::string_view key) const;
  const Yaml& require(std::string_view key) const;
  // Each gives nothing, or `otherwise`, if the map has no such key.
  std::string text_of(std::string_view key) const;
  std::span<const Yaml> items_of(std::string_view key) const;
  std::span<const Yaml> entries_of(std::string_view key) const;
  bool flag_of(std::string_view key) const;
  Duration duration_of(std::string_view key, Duration otherwise) const;

  // Left unchecked, a misspelt key would be a condition that silently does not apply.
  void allow_only(const std::vector<std::string>& keys) const;
  // The index of this scalar among the words.
  std::size_t choice(const std::vector<std::string>& words) const;

  [[noreturn]] void fail(const std::string& message, const std::string& help = {}) const;

 private:
  friend class YamlBuilder;

  struct File {
    std::string name;
    std::string pack;
  };

  Form form_ = Form::scalar;
  std::shared_ptr<File> file_;
  int line_ = 1;
  std::string key_;
  std::string text_;
  // Shared, since each rule keeps its node. Null in a scalar.
  std::shared_ptr<std::vector<Yaml>> children_;
};

// "did you mean 'x'?" if a known word is close, else the known words.
std::string suggest(std::string_view word, const std::vector<std::string>& known);

}  // namespace diag::rules
