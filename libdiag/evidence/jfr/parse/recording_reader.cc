#include "evidence/jfr/parse/recording_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <future>

#include "evidence/jfr/parse/chunk_summary.h"
#include "evidence/jfr/parse/transcriber.h"
#include "evidence/jfr/parse/unfinished_waits.h"

namespace diag::jfr {
namespace {

constexpr std::string_view kSignature("FLR\0", 4);
constexpr std::size_t kLargestChunk = std::size_t{1} << 30;
// Of the chunks that are being summed up at once. The JVM's are 12 MB each.
constexpr std::size_t kMostBytesInFlight = std::size_t{48} << 20;

class RecordingReader {
 public:
  RecordingReader(ByteStream& bytes, const FrameRoles& roles, const Options& options,
                  Source& source)
      : bytes_(bytes), roles_(roles), options_(options), source_(source), jobs_(options.jobs) {}

  void read(Models& models) {
    try {
      while (!bytes_.peek(1).empty() && start_next_chunk()) {
        while (in_flight_.size() > jobs_ || bytes_in_flight_ > kMostBytesInFlight) merge_oldest();
      }
    } catch (const std::runtime_error& error) {
      warn(offset_, error.what());
      recording_.cut_off = true;
    }
    while (!in_flight_.empty()) merge_oldest();
    if (recording_.chunks == 0) return;
    recording_.file = source_.name();
    if (const auto* dump = transcriber_.last_thread_dump())
      add_unfinished_waits(*dump, roles_, recording_);
    if (recording_.events.contains("jdk.DataLoss")) {
      source_.warn(std::nullopt, "the JVM could not write all of its events, so sums are too low");
    }
    OriginHints& hints = source_.hints;
    hints.pid = recording_.pid;
    hints.jvm_start = recording_.jvm_start;
    for (const auto& time : {recording_.start, recording_.end}) {
      if (time) hints.saw(*time);
    }
    models.add(std::move(recording_));
    models.add(transcriber_.finish());
  }

 private:
  struct Job {
    std::int64_t offset = 0;
    std::size_t size = 0;
    bool cut_off = false;
    std::vector<char> buffer;
    std::future<ChunkSummary> summary;  // after the buffer, so that it ends first
  };

  void warn(std::int64_t offset, const std::string& problem) {
    source_.warn(std::nullopt, offset == 0
                                   ? "a flight recording, but " + problem
                                   : fmt::format("the chunk at byte {}: {}", offset, problem));
  }

  // The size is not trusted: the buffer grows only as the bytes come. Returns how many did.
  std::size_t fill(std::vector<char>& buffer, std::size_t wanted) {
    constexpr std::size_t kStep = std::size_t{16} << 20;
    std::size_t filled = 0;
    try {
      for (std::size_t got = 1; filled < wanted && got > 0; filled += got) {
        if (filled == buffer.size()) buffer.resize(std::min(wanted, filled + kStep));
        got = bytes_.read(
            std::span(buffer).subspan(filled, std::min(wanted, buffer.size()) - filled));
      }
    } catch (const ReadError& error) {
      warn(offset_, error.what());
    }
    return filled;
  }

  // False if it is the last.
  bool start_next_chunk() {
    const std::string_view head = bytes_.peek(kHeaderBytes);
    if (!head.starts_with(kSignature)) throw Damaged("what follows is no chunk, and is left out");
    const ChunkHeader header = ChunkHeader::read(head);
    if (header.size > kLargestChunk) throw Damaged("it is past the limit of 1 GB for one chunk");
    // A JVM that was killed never wrote the size, or wrote it only at its last flush.
    const bool sized = header.size > kHeaderBytes;
    Job job{.offset = offset_, .buffer = std::move(spare_)};
    job.size = fill(job.buffer, sized ? header.size : kLargestChunk);
    job.cut_off = !sized || job.size < header.size;
    const bool goes_on = !job.cut_off && (header.finished || bytes_.peek(4) == kSignature);
    offset_ += static_cast<std::int64_t>(job.size);
    bytes_in_flight_ += job.size;
    job.summary =
        std::async(jobs_ > 1 ? std::launch::async : std::launch::deferred, summarise_chunk,
                   std::string_view(job.buffer.data(), job.size), std::cref(source_.name()),
                   job.offset, std::cref(roles_), std::cref(options_));
    in_flight_.push_back(std::move(job));
    return goes_on;
  }

  void merge_oldest() {
    Job& job = in_flight_.front();
    ChunkSummary summary = job.summary.get();
    const bool read = summary.recording.chunks > 0;
    if (job.cut_off && read) {
      warn(job.offset, "it is cut off; its last events, and the names of some others, are missing");
    } else if (!summary.flaw.empty()) {
      warn(job.offset, read ? "it is damaged, and read in part: " + summary.flaw : summary.flaw);
    }
    summary.recording.cut_off = job.cut_off || !summary.flaw.empty();
    recording_.add(summary.recording);
    transcriber_.add(std::move(summary.jvm_events));
    bytes_in_flight_ -= job.size;
    spare_ = std::move(job.buffer);
    in_flight_.pop_front();
  }

  ByteStream& bytes_;
  const FrameRoles& roles_;
  const Options& options_;
  Source& source_;
  std::size_t jobs_;
  std::int64_t offset_ = 0;
  std::vector<char> spare_;
  std::deque<Job> in_flight_;
  std::size_t bytes_in_flight_ = 0;
  Recording recording_;
  Transcriber transcriber_;
};

}  // namespace

bool starts_as_recording(ByteStream& bytes) {
  return bytes.peek(kSignature.size()) == kSignature;
}

void read_recording(ByteStream& bytes, const FrameRoles& roles, const Options& options,
                    Source& source, Models& models) {
  RecordingReader(bytes, roles, options, source).read(models);
}

}  // namespace diag::jfr
