#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace diag::fuzz {

struct File {
  std::string name;
  std::string_view bytes;
};

// Some readers go by a file's name, and some facts need several files. So a line "--file NAME"
// starts another file, and bytes without one are a single file.
std::vector<File> files_in(std::string_view input);

// Holds one input's files at a time, in a new folder of its own.
class Folder {
 public:
  Folder();
  ~Folder();
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;

  // Returns their paths.
  const std::vector<std::string>& hold(const std::vector<File>& files);

 private:
  std::string path_;
  std::vector<std::string> held_;
};

}  // namespace diag::fuzz
