#include "collect/bundle.h"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>

#include "core/error.h"

namespace diag::collect {
namespace {

std::string archive_path(const std::string& output, const std::string& folder) {
  std::error_code missing;
  if (output == "-" || !(output.ends_with('/') || std::filesystem::is_directory(output, missing))) {
    return output;
  }
  const std::string name = folder + ".tar.gz";
  return output == "." ? name : (std::filesystem::path(output) / name).string();
}

void prepare_standard_output() {
  if (::isatty(STDOUT_FILENO) != 0) {
    throw UserError("an archive cannot be written to a terminal; redirect it or name a file");
  }
  // A shell has made the file readable to all. If it is another user's, its mode is theirs to set.
  struct stat status {};
  if (::fstat(STDOUT_FILENO, &status) == 0 && S_ISREG(status.st_mode)) {
    ::fchmod(STDOUT_FILENO, S_IRUSR | S_IWUSR);
  }
}

}  // namespace

Bundle::PartialFile::~PartialFile() {
  if (!path.empty()) ::unlink(path.c_str());
}

Bundle::Bundle(const std::string& output, std::string folder)
    : path_(archive_path(output, folder)),
      folder_(std::move(folder)),
      writer_(archive_write_new(), archive_write_free) {
  if (path_ == "-") {
    prepare_standard_output();
  } else {
    open_partial_file();
  }
  check(archive_write_set_format_gnutar(writer_.get()));
  check(archive_write_add_filter_gzip(writer_.get()));
  check(archive_write_set_bytes_in_last_block(writer_.get(), 1));
  check(archive_write_open_fd(writer_.get(), file_ ? file_.get() : STDOUT_FILENO));
}

void Bundle::open_partial_file() {
  // Renaming would replace a device or a link, where the user means to write through it.
  std::error_code missing;
  const auto status = std::filesystem::symlink_status(path_, missing);
  if (exists(status) && !is_regular_file(status)) {
    throw UserError(
        fmt::format("cannot write {}: not a regular file; -o - writes to a pipe", path_));
  }
  std::string name = path_ + ".partial-XXXXXX";
  file_ = OwnedFd(::mkostemp(name.data(), O_CLOEXEC));  // with mode 0600
  if (!file_) throw UserError(with_errno("cannot write " + path_));
  partial_.path = name;
}

void Bundle::add(std::string_view name, std::string_view content, const Timestamp& time) {
  const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                       archive_entry_free);
  archive_entry_set_pathname(entry.get(), fmt::format("{}/{}", folder_, name).c_str());
  archive_entry_set_mode(entry.get(), S_IFREG | S_IRUSR | S_IWUSR);
  archive_entry_set_size(entry.get(), std::ssize(content));
  const Duration since_epoch = time - Timestamp{.offset = UtcOffset::zero()};
  archive_entry_set_mtime(entry.get(), since_epoch / std::chrono::seconds(1), 0);
  check(archive_write_header(writer_.get(), entry.get()));
  check(archive_write_data(writer_.get(), content.data(), content.size()));
}

std::string Bundle::finish() {
  check(archive_write_close(writer_.get()));
  if (!file_) return path_;
  // A restart of the whole host may follow at once.
  if (::fsync(file_.get()) != 0 || ::rename(partial_.path.c_str(), path_.c_str()) != 0) {
    throw UserError(with_errno("cannot write " + path_));
  }
  partial_.path.clear();
  return path_;
}

void Bundle::check(std::int64_t result) const {
  if (result >= ARCHIVE_OK) return;
  errno = archive_errno(writer_.get());
  throw UserError(with_errno("cannot write " + path_));
}

}  // namespace diag::collect
