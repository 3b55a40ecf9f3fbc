#include "input/peeled_lines.h"

#include "input/filler.h"

namespace diag {

const Line* PeeledLines::join() {
  const bool on_stderr = peeler_.origin().on_stderr;
  joining_ = true;
  joined_text_ = line_.text;
  joined_writer_ = peeler_.origin().writer;
  joined_wrapper_ = {};
  if (line_.wrapper) joined_wrapper_ = {.time = line_.wrapper->time, .pid = line_.wrapper->pid};
  joined_ = {.number = line_.number, .wrapper = &joined_wrapper_, .cut_off = true};
  last_part_ = line_.number;
  while (joined_.cut_off && read() && line_.wrapper && peeler_.origin().on_stderr == on_stderr) {
    check_line_size(joined_text_.size() + line_.text.size(), name_);
    joined_text_ += line_.text;
    joined_.cut_off = peeler_.origin().partial;
    last_part_ = line_.number;
  }
  joined_.text = joined_.whole = joined_text_;
  return &joined_;
}

const Line* PeeledLines::next_after_join() {
  if (joined_.number < last_part_) {
    joined_ = filler(joined_.number + 1);
    return &joined_;
  }
  joining_ = false;
  if (line_.number == last_part_ && !read()) return nullptr;
  return peeler_.origin().partial ? join() : &line_;
}

}  // namespace diag
