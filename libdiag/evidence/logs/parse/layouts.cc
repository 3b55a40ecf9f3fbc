#include "evidence/logs/parse/layouts.h"

#include <array>

namespace diag::logs {
namespace {

struct Layout {
  std::string_view name;
  std::optional<Header> (*read)(std::string_view line, std::string& storage);
  bool loose = false;  // it accepts lines of other layouts too, so it never goes first
};

constexpr auto kLayouts = std::to_array<Layout>({
    {"PostgreSQL", read_postgres},
    {"JSON", read_json},
    {"glog", read_glog},
    {"Redis", read_redis},
    {"logfmt", read_logfmt},
    {"log4j-style", read_levelled},
    {"access", read_access},
    {"access", read_squid_access},
    {"access", read_envoy_access},
    {"kernel", read_kernel},
    {"timed lines", read_timed, true},
});

}  // namespace

std::optional<Header> Layouts::read(std::string_view line) {
  // One variable and one return, which spare each line a copy of its header.
  auto header = custom_ ? custom_->read(line) : kLayouts[usual_].read(line, storage_);
  name_ = custom_ && header ? "--log-format" : kLayouts[usual_].name;
  if (custom_ && !header) header = kLayouts[usual_].read(line, storage_);
  for (std::size_t index = 0; !header && index < kLayouts.size(); ++index) {
    if (index == usual_) continue;
    name_ = kLayouts[index].name;
    header = kLayouts[index].read(line, storage_);
    if (header && !kLayouts[index].loose) usual_ = index;
  }
  return header;
}

}  // namespace diag::logs
