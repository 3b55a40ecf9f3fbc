#include "rules/yaml.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "core/strings.h"
#include "text/quantities.h"

namespace diag::rules {

namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

std::string example_of(Type type) {
  switch (type) {
    case Type::flag: return "write true or false";
    case Type::ratio: return "write it like 90%";
    case Type::duration: return "write it with a unit, like 250ms, 8s, 5m, 2h or 7d";
    case Type::bytes: return "write it with a unit, like 512MB";
    case Type::time: return "a time can only be compared with another field";
    default: return {};
  }
}

}  // namespace

const std::string& Yaml::text() const {
  if (form_ != Form::scalar) {
    fail("expected a single value", "quote a text that begins with '{' or '['");
  }
  return text_;
}

Value Yaml::value(Type type) const {
  if (type == Type::list) {
    TextList list;
    for (const Yaml& item : items()) list.push_back(item.text());
    return list;
  }
  auto parsed = parse_value(text(), type);
  if (!parsed) fail(fmt::format("'{}' is not a {}", text_, type_name(type)), example_of(type));
  return *parsed;
}

std::span<const Yaml> Yaml::items() const {
  return form_ == Form::sequence ? std::span<const Yaml>(*children_) : std::span(this, 1);
}

std::span<const Yaml> Yaml::entries() const {
  if (form_ != Form::map) fail("expected keys and values, like {name: value}");
  return *children_;
}

const Yaml* Yaml::find(std::string_view key) const {
  for (const Yaml& entry : entries()) {
    if (entry.key_ == key) return &entry;
  }
  return nullptr;
}

const Yaml& Yaml::require(std::string_view key) const {
  const Yaml* entry = find(key);
  if (entry == nullptr) fail(fmt::format("'{}' is missing", key));
  return *entry;
}

std::string Yaml::text_of(std::string_view key) const {
  const Yaml* entry = find(key);
  return entry ? entry->text() : std::string();
}

std::span<const Yaml> Yaml::items_of(std::string_view key) const {
  const Yaml* entry = find(key);
  return entry ? entry->items() : std::span<const Yaml>();
}

std::span<const Yaml> Yaml::entries_of(std::string_view key) const {
  const Yaml* entry = find(key);
  return entry ? entry->entries() : std::span<const Yaml>();
}

bool Yaml::flag_of(std::string_view key) const {
  const Yaml* entry = find(key);
  return entry != nullptr && *entry->value(Type::flag).as<bool>();
}

Duration Yaml::duration_of(std::string_view key, Duration otherwise) const {
  const Yaml* entry = find(key);
  return entry ? *entry->value(Type::duration).as<Duration>() : otherwise;
}

void Yaml::allow_only(const std::vector<std::string>& keys) const {
  for (const Yaml& entry : entries()) {
    if (std::ranges::find(keys, entry.key_) == keys.end()) {
      entry.fail(fmt::format("unknown key '{}'", entry.key_), suggest(entry.key_, keys));
    }
  }
}

std::size_t Yaml::choice(const std::vector<std::string>& words) const {
  const auto word = std::ranges::find(words, text());
  if (word == words.end())
    fail(fmt::format("'{}' is not allowed here", text_), suggest(text_, words));
  return static_cast<std::size_t>(word - words.begin());
}

void Yaml::fail(const std::string& message, const std::string& help) const {
  throw UserError(where(), message, help);
}

std::string suggest(std::string_view word, const std::vector<std::string>& known) {
  if (known.empty()) return {};
  const auto distance = [&](const std::string& other) { return edit_distance(word, other); };
  const std::string& nearest = *std::ranges::min_element(known, {}, distance);
  if (distance(nearest) <= std::max<std::size_t>(1, word.size() / 3)) {
    return fmt::format("did you mean '{}'?", nearest);
  }
  return "it can be: " + join(known);
}

}  // namespace diag::rules
