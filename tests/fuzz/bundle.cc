#include "fuzz/bundle.h"

#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <system_error>

namespace diag::fuzz {
namespace {

constexpr std::string_view kMark = "--file ";

// Whatever the fuzzer makes of a name, it must stay inside the folder.
std::string plain_name(std::string_view text) {
  constexpr std::size_t kLongestName = 80;
  std::string name(text.substr(0, kLongestName));
  const auto is_odd = [](unsigned char c) { return std::isalnum(c) == 0 && c != '.' && c != '-'; };
  std::ranges::replace_if(name, is_odd, '_');
  return name.empty() || name.starts_with('.') ? "input" : name;
}

}  // namespace

std::vector<File> files_in(std::string_view input) {
  if (!input.starts_with(kMark)) return {{"input", input}};
  static const std::string next_mark = "\n" + std::string(kMark);
  std::vector<File> files;
  while (!input.empty()) {
    const std::size_t next = input.find(next_mark);
    const std::string_view part = input.substr(0, next == std::string_view::npos ? next : next + 1);
    const std::string_view heading = part.substr(0, part.find('\n'));
    files.push_back({plain_name(heading.substr(kMark.size())),
                     part.substr(std::min(heading.size() + 1, part.size()))});
    input.remove_prefix(part.size());
  }
  return files;
}

// In memory, since a disk would take longer than diag does.
Folder::Folder() : path_("/dev/shm/diag-fuzz-XXXXXX") {
  if (::mkdtemp(path_.data()) == nullptr) {
    throw std::system_error(errno, std::generic_category(), path_);
  }
}

Folder::~Folder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

const std::vector<std::string>& Folder::hold(const std::vector<File>& files) {
  for (const std::string& path : held_) ::unlink(path.c_str());
  held_.clear();
  for (const File& file : files) {
    std::ofstream(held_.emplace_back(path_ + "/" + file.name), std::ios::binary) << file.bytes;
  }
  return held_;
}

}  // namespace diag::fuzz
