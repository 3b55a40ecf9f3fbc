#pragma once

#include <span>
#include <string>
#include <vector>

#include "input/routing/parts.h"

namespace diag {

// Offers one writer's lines to the parsers' readers.
class LineRouter {
 public:
  LineRouter(Source& source, std::span<const Parser* const> parsers);

  void route(const Line& line) {
    source_.lines = line.number;
    if (line.wrapper) note_wrapper(*line.wrapper);
    bool heard = false;
    for (Reader* listener : listeners_) heard = listener->take(line) || heard;
    if (!offer(line) && !heard) count_unread(line);
  }
  // Only for the readers that listen: the line is another writer's.
  void notify_listeners(const Line& line);
  // Offers a placeholder for each line that other writers had before this one. Readers would
  // otherwise take the gap in line numbers for the end of their section.
  void fill_gap(LineNumber number);

  // Adds to what the file already has.
  Models finish(Models models = {});
  // After `finish`: what the file says of other places.
  std::vector<FilePart> take_parts();

 private:
  bool offer(const Line& line) {
    return (previous_ != nullptr && previous_->take(line)) || offer_to_others(line);
  }
  bool offer_to_others(const Line& line);
  void count_unread(const Line& line);
  void note_wrapper(const Wrapper& wrapper);
  bool take_framing(std::string_view text, LineNumber number);

  Source& source_;
  std::vector<std::unique_ptr<Reader>> readers_;
  std::vector<Reader*> claimants_;
  std::vector<Reader*> within_records_;  // of the claimants
  std::vector<Reader*> fallbacks_;
  std::vector<Reader*> listeners_;
  Reader* previous_ = nullptr;
  std::string last_host_;
};

}  // namespace diag
