#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/vocabulary.h"

namespace diag::identity {

TableSpec path_words_table();

// What a file's path suggests about its origin, once words such as "logs" or "jstack", dates and
// sequence numbers are taken out.
struct PathHint {
  std::vector<std::string> folders;        // "night/web1/logs/gc.log" gives night, web1
  std::vector<std::string> whole_folders;  // the same ones, with no word taken out
  std::string subfolder;  // within a copied system tree: "web1/var/log/shop/x" gives shop
  std::string container;  // of YARN, whose folder holds the files of one process
  std::string label;      // "jstack-web1.2.txt" gives web1
  std::string name;       // the file's own name, in lower case
};

std::vector<PathHint> read_paths(const std::vector<std::string>& paths,
                                 const Vocabulary& vocabulary);

std::vector<std::string_view> words_of(std::string_view name);

// Whether the label stands in the name as whole words: "web1" is in "gc_web1.log", not in "web10".
bool carries(std::string_view name, std::string_view label);

// How many leading folders the two have in common.
std::size_t shared_depth(const std::vector<std::string>& a, const std::vector<std::string>& b);

// As the shell matches, except that '*' also crosses folders. An empty glob matches anything.
bool matches_glob(const std::string& glob, const std::string& text);

bool is_address(std::string_view name);
// "web1" for "Web1.example.com"; an address stays whole.
std::string short_name(std::string_view name);

}  // namespace diag::identity
