#include "pipeline/setup/request.h"

#include <algorithm>
#include <thread>

namespace diag::pipeline {

unsigned jobs_of(const Request& request) {
  return request.jobs > 0 ? request.jobs : std::max(1U, std::thread::hardware_concurrency());
}

std::vector<std::string> common_formats() {
  return {"text", "json", "html", "markdown", "nagios", "prometheus"};
}

std::optional<Timestamp> window_start(const Request& request,
                                      const std::optional<Timestamp>& evidence_end) {
  if (!request.window) return request.since;
  for (const auto& end : {request.until, request.at, evidence_end}) {
    if (end) return *end - *request.window;
  }
  return std::nullopt;
}

void ask_for(const report::Format& format, Request& request) {
  using Needs = report::Format::Needs;
  request.detail = Detail::blocks;
  if (format.needs == Needs::data) request.detail = Detail::data;
  if (format.needs == Needs::rows) request.detail = Detail::rows;
  if (format.needs == Needs::gauges) request.detail = Detail::gauges;
  request.is_probe = format.needs == Needs::gauges;
  request.illustrated = format.name == "html";
  const bool is_document = format.name == "html" || format.name == "markdown";
  if (is_document && request.profile.focus.kind.empty()) request.timeline = true;
}

}  // namespace diag::pipeline
