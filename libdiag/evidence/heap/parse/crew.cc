#include "evidence/heap/parse/crew.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace diag::heap {

Crew::Crew(const Options& options) : options_(options), size_(options.jobs) {}

void Crew::share_out(std::string_view step, std::size_t items,
                     const std::function<void(std::size_t, std::size_t)>& work) const {
  std::atomic<std::size_t> next = 0;
  const auto take_items = [&](std::size_t member) {
    try {
      for (std::size_t item = next++; item < items; item = next++) {
        if (member == 0) report(step, {static_cast<double>(item) / static_cast<double>(items)});
        work(member, item);
      }
    } catch (...) {
      next = items;
      throw;
    }
  };
  std::vector<std::future<void>> others;
  for (std::size_t member = 1; member < std::min(size_, items); ++member) {
    others.push_back(std::async(std::launch::async, take_items, member));
  }
  take_items(0);
  for (std::future<void>& other : others) other.get();
}

void Crew::report(std::string_view step, Ratio done) const {
  if (options_.on_progress) options_.on_progress(step, done);
}

}  // namespace diag::heap
