#include "identity/path_hints.h"

#include <fnmatch.h>

#include <algorithm>

#include "core/strings.h"
#include "text/pattern.h"

namespace diag::identity {
namespace {

constexpr std::string_view kPathWords = "path_words";
constexpr std::size_t kDeepestFolder = 64;

bool is_word_character(char c) {
  return is_letter(c) || is_digit(c) || static_cast<unsigned char>(c) >= 0x80;
}

// "container_e07_1773513005120_0042_01_000003", which lies in "application_1773513005120_0042".
bool is_container_folder(std::string_view folder) {
  static const Pattern id(R"(^container_(?:e\d+_)?\d+_\d+_\d+_\d+$)");
  return folder.starts_with("container_") && id.found_in(folder);
}

// Takes the container's folder out of a path's parts, with the two that YARN keeps it in.
std::string take_container(std::vector<std::string>& parts) {
  const auto file = std::prev(parts.end());
  const auto folder = std::find_if(parts.begin(), file, is_container_folder);
  if (folder == file) return {};
  std::string container = *folder;
  auto first = folder;
  for (const std::string_view around : {"application_", "userlogs"}) {
    if (first != parts.begin() && std::prev(first)->starts_with(around)) --first;
  }
  parts.erase(first, file);
  return container;
}

class Labeller {
 public:
  explicit Labeller(const Vocabulary& vocabulary) {
    for (const Row& row : vocabulary.rows(kPathWords)) {
      for (const std::string& word : row.list("words")) {
        (row.flag("service") ? services_ : generic_).insert(word);
        if (row.flag("system")) system_.insert(word);
      }
    }
  }

  bool is_service_folder(std::string_view folder) const { return services_.contains(folder); }
  bool is_system_folder(std::string_view folder) const { return system_.contains(folder); }

  // The first run of words that are not path words such as "logs", dates or sequence numbers.
  std::string label_of(std::string_view name) const {
    static const Pattern address(R"((?:^|\D)(\d{1,3}(?:\.\d{1,3}){3})(?:\D|$))");
    if (const auto match = address.search(name)) return std::string((*match)[1]);
    const char* begin = nullptr;
    const char* end = nullptr;
    for (const std::string_view word : words_of(name)) {
      // "web-1" is one name; in "web.1" and "web_1" the number counts the files.
      const bool numbered = begin != nullptr && *end == '-' && is_number(word) && word.size() <= 3;
      if (numbered || !is_generic(word)) {
        if (begin == nullptr) begin = word.data();
        end = word.data() + word.size();
      } else if (begin != nullptr) {
        break;
      }
    }
    return {begin, end};
  }

  std::string folder_label(std::string_view folder) const {
    constexpr std::size_t kShortestDate = 6;
    // In a file's name such a number is more often a pid or a time.
    static const Pattern node(R"(^[a-z][a-z-]*-\d{4}$)");
    const std::string label = label_of(folder);
    if (node.found_in(folder) && label == folder.substr(0, folder.rfind('-'))) {
      return std::string(folder);
    }
    // A folder called "196" may be a node; one called "20260314" or "dump-2" is not.
    return label.empty() && is_number(folder) && folder.size() < kShortestDate ? std::string(folder)
                                                                               : label;
  }

 private:
  bool is_generic(std::string_view word) const {
    static const Pattern stamp(R"(^\d+(t\d+z?|z|h\d+m?\d*s?)?$)");
    const std::string_view stem = word.substr(0, word.find_last_not_of("0123456789") + 1);
    // "dump2" is a dump, but "srv2" is a host.
    const bool numbered = generic_.contains(stem) && !system_.contains(stem);
    return generic_.contains(word) || numbered || stamp.found_in(word);
  }

  std::set<std::string, std::less<>> generic_;
  std::set<std::string, std::less<>> system_;
  std::set<std::string, std::less<>> services_;
};

}  // namespace

std::vector<std::string_view> words_of(std::string_view name) {
  std::vector<std::string_view> words;
  for (std::size_t start = 0, end = 0; start < name.size(); start = end + 1) {
    for (end = start; end < name.size() && is_word_character(name[end]);) ++end;
    if (end > start) words.push_back(name.substr(start, end - start));
  }
  return words;
}

TableSpec path_words_table() {
  return {std::string(kPathWords),
          "Words in paths that say what a file is, not where it comes from.",
          {{"words", Type::list, "in lower case; they also match with a number after them", true},
           {"system", Type::flag, "such a folder begins a copy of one host's file system"},
           {"service", Type::flag,
            "such a folder, within a host's, holds the files of one of its services"}}};
}

std::vector<PathHint> read_paths(const std::vector<std::string>& paths,
                                 const Vocabulary& vocabulary) {
  const Labeller labeller(vocabulary);
  std::vector<std::vector<std::string>> parts;
  std::vector<PathHint> hints;
  std::size_t common = std::string::npos;
  for (const std::string& path : paths) {
    auto& own = parts.emplace_back();
    const std::string lower = to_lower(path);
    for (const std::string_view part : split(lower, "/!\\")) own.emplace_back(part);
    if (own.empty()) own.emplace_back();
    hints.push_back({.container = take_container(own)});
    common = std::min({common, shared_depth(own, parts.front()), own.size() - 1});
  }
  for (const auto& own : parts) {
    PathHint& hint = hints[&own - parts.data()];
    hint.name = own.back();
    hint.label = labeller.label_of(hint.name);
    bool in_system_tree = false;
    std::size_t last_folder = 0;
    for (std::size_t depth = 0; depth + 1 < own.size(); ++depth) {
      // A /var above the bundle is only where the bundle was unpacked, not a copied system tree.
      const bool var_log = own[depth] == "var" && own[depth + 1] == "log";
      if (var_log || (depth >= common && labeller.is_system_folder(own[depth])))
        in_system_tree = true;
      static const Pattern host_name(R"(^[a-z]+\d{1,3}$)");
      const bool within_host =
          !hint.folders.empty() &&
          (last_folder >= common || host_name.found_in(hint.whole_folders.back()));
      if (within_host && labeller.is_service_folder(own[depth])) in_system_tree = true;
      std::string label = labeller.folder_label(own[depth]);
      if (label.empty() || hint.folders.size() == kDeepestFolder) continue;
      if (!in_system_tree) {
        hint.folders.push_back(std::move(label));
        hint.whole_folders.push_back(own[depth]);
        last_folder = depth;
      } else if (hint.subfolder.empty()) {
        hint.subfolder = std::move(label);
      }
    }
  }
  return hints;
}

bool carries(std::string_view name, std::string_view label) {
  if (label.empty()) return false;
  for (auto at = name.find(label); at != std::string_view::npos; at = name.find(label, at + 1)) {
    const std::size_t end = at + label.size();
    if ((at == 0 || !is_word_character(name[at - 1])) &&
        (end == name.size() || !is_word_character(name[end]))) {
      return true;
    }
  }
  return false;
}

std::size_t shared_depth(const std::vector<std::string>& a, const std::vector<std::string>& b) {
  return std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin();
}

bool matches_glob(const std::string& glob, const std::string& text) {
  return glob.empty() || fnmatch(glob.c_str(), text.c_str(), 0) == 0;
}

bool is_address(std::string_view name) {
  return std::ranges::count(name, ':') >= 2 ||
         (contains(name, ".") && name.find_first_not_of("0123456789.") == std::string_view::npos);
}

std::string short_name(std::string_view name) {
  return to_lower(is_address(name) ? name : name.substr(0, name.find('.')));
}

}  // namespace diag::identity
