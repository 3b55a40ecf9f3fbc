#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "input/byte_stream.h"

namespace diag {

inline constexpr std::string_view kStandardInput = "-";

struct FoundFile {
  std::string path;     // as reached from the argument
  std::string problem;  // why it cannot be read, if that shows already
};

// The files under the arguments, each once: arguments in their order, folders in natural order.
// Hidden entries of a folder are left out.
std::vector<FoundFile> discover(const std::vector<std::string>& arguments);

// Orders "dump2" before "dump10".
bool natural_less(std::string_view a, std::string_view b);

// A file, a named pipe or standard input, opened for reading only.
class FileStream final : public ByteStream {
 public:
  // `on_read` hears the size of each piece read. Throws ReadError.
  explicit FileStream(const std::string& path, std::function<void(std::size_t)> on_read = {});
  ~FileStream() override;
  FileStream(const FileStream&) = delete;
  FileStream& operator=(const FileStream&) = delete;

 private:
  std::size_t produce(std::span<char> into) override;

  int descriptor_;
  std::function<void(std::size_t)> on_read_;
};

}  // namespace diag
