#include "pipeline/read.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <filesystem>
#include <iterator>
#include <mutex>
#include <thread>

#include "evidence/heap/kind.h"
#include "input/files/containers.h"
#include "input/files/discovery.h"
#include "input/files/input_limits.h"
#include "input/lines/decoding.h"

namespace diag::pipeline {
namespace {

class Meter {
 public:
  Meter(const Request& request, const std::vector<FoundFile>& files) : request_(request) {
    if (!request.on_progress) return;
    for (const FoundFile& file : files) {
      std::error_code no_size;
      const auto size = std::filesystem::file_size(file.path, no_size);
      if (!no_size) total_.count += static_cast<std::int64_t>(size);
    }
  }

  void advance(std::size_t bytes) {
    if (!request_.on_progress) return;
    const std::scoped_lock alone(mutex_);
    read_.count += static_cast<std::int64_t>(bytes);
    request_.on_progress(read_, total_);
  }

 private:
  const Request& request_;
  std::mutex mutex_;
  Bytes read_;
  Bytes total_;
};

void add_facts_file(const std::string& name, ByteStream& bytes, const Request& request,
                    ParsedInputs& readings) {
  try {
    if (!request.profile.focus.kind.empty() && !request.is_good_run)
      throw ReadError("a facts file has no detail; use 'diag diagnose'");
    readings.facts_files.push_back(read_facts(name, bytes));
  } catch (const ReadError& error) {
    readings.files.push_back(
        ParsedFile::without_evidence(name, ParsedFile::Outcome::failed, error.what()));
  }
}

// A dump takes far longer than any other file, and another kind's command would not show it.
bool wants_heap_dumps(const Request& request) {
  const std::string& focus = request.profile.focus.kind;
  return !request.options.heap.skip && (focus.empty() || focus == "heap");
}

ParsedInputs read_file(const FoundFile& file, const Request& request,
                       std::span<const Parser* const> parsers, Meter& meter) {
  ParsedInputs all;
  std::vector<ParsedFile>& readings = all.files;
  const auto add_failure = [&](const std::string& name, const std::string& problem) {
    readings.push_back(ParsedFile::without_evidence(name, ParsedFile::Outcome::failed, problem));
  };
  const auto skip = [&](const std::string& name, const std::string& reason) {
    readings.push_back(
        ParsedFile::without_evidence(name, ParsedFile::Outcome::skipped, "skipped: " + reason));
  };
  const ContentVisitor visitor{
      .on_file =
          [&](const std::string& name, ByteStream& bytes) {
            if (is_facts_file(name, bytes)) return add_facts_file(name, bytes, request, all);
            if (!wants_heap_dumps(request) && heap::is_dump(bytes)) {
              return skip(name, "a heap dump, which 'diag heap' reads");
            }
            ParsedFile first = read_evidence(name, bytes, parsers, request.encoding);
            std::vector<ParsedFile> others = std::move(first.other_writers);
            readings.push_back(std::move(first));
            std::ranges::move(others, std::back_inserter(readings));
          },
      .on_problem = add_failure,
      .on_skipped = [&](const std::string& name) { skip(name, "diag does not read such files"); }};
  try {
    if (!file.problem.empty()) throw ReadError(file.problem);
    FileStream bytes(file.path, [&](std::size_t count) { meter.advance(count); });
    unpack(file.path, bytes, visitor);
    if (readings.empty() && all.facts_files.empty()) {
      add_failure(file.path, "the archive holds no file");
    }
  } catch (const ReadError& error) {
    add_failure(file.path, error.what());
  }
  // An archive's order is its packer's; a folder with the same files must read the same.
  std::ranges::stable_sort(readings, [](const ParsedFile& a, const ParsedFile& b) {
    return natural_less(a.source->name(), b.source->name());
  });
  std::ranges::stable_sort(all.facts_files, natural_less, &FactsFile::name);
  return all;
}

ParsedFile refused(const std::string& path, const PastLimit& limit) {
  std::string_view reason = limit.what();
  if (reason.starts_with(path + ": ")) reason.remove_prefix(path.size() + 2);
  return ParsedFile::without_evidence(path, ParsedFile::Outcome::failed,
                                      std::string("left out: ").append(reason));
}

}  // namespace

ParsedInputs read_paths(const Request& request, std::span<const Kind* const> kinds) {
  const std::vector<const Parser*> parsers(kinds.begin(), kinds.end());
  check_encoding(request.encoding);
  const std::vector<FoundFile> files = discover(request.paths);
  std::vector<ParsedInputs> by_file(files.size());
  std::vector<std::exception_ptr> refusals(files.size());
  std::vector<std::exception_ptr> past_limits(files.size());
  Meter meter(request, files);
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t index = next++; index < files.size(); index = next++) {
      try {
        by_file[index] = read_file(files[index], request, parsers, meter);
      } catch (const PastLimit& limit) {
        past_limits[index] = std::current_exception();
        by_file[index].files.push_back(refused(files[index].path, limit));
      } catch (...) {
        refusals[index] = std::current_exception();
        next = files.size();
      }
    }
  };
  {
    const std::size_t jobs = jobs_of(request);
    std::vector<std::jthread> helpers;
    while (helpers.size() + 1 < std::min(jobs, files.size())) helpers.emplace_back(work);
    work();
  }
  ParsedInputs readings;
  for (std::size_t index = 0; index < files.size(); ++index) {
    if (refusals[index]) std::rethrow_exception(refusals[index]);
    std::ranges::move(by_file[index].files, std::back_inserter(readings.files));
    std::ranges::move(by_file[index].facts_files, std::back_inserter(readings.facts_files));
  }
  const auto is_usable = [](const ParsedFile& file) { return !file.models.empty(); };
  if (readings.facts_files.empty() && std::ranges::none_of(readings.files, is_usable)) {
    for (const std::exception_ptr& limit : past_limits) {
      if (limit) std::rethrow_exception(limit);
    }
  }
  return readings;
}

}  // namespace diag::pipeline
