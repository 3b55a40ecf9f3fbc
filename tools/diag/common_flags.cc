#include "common_flags.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <filesystem>
#include <iterator>

#include "core/error.h"
#include "core/strings.h"
#include "identity/clocks.h"
#include "pipeline/setup/registry.h"
#include "text/quantities.h"
#include "text/time/timestamps.h"

namespace diag::cli {
namespace {

std::pair<std::string, std::string> split_assignment(std::string_view flag, std::string_view form,
                                                     const std::string& text) {
  const std::size_t equals = text.rfind('=');
  if (equals == std::string::npos || equals == 0 || equals + 1 == text.size()) {
    throw UserError(fmt::format("{} {}: write it like {}", flag, text, form));
  }
  return {text.substr(0, equals), text.substr(equals + 1)};
}

// As this machine's clock shows it, since that is the clock which wrote a live log's local times.
Timestamp now() {
  const auto instant = std::chrono::system_clock::now();
  const std::time_t seconds = std::chrono::system_clock::to_time_t(instant);
  std::tm local{};
  ::localtime_r(&seconds, &local);
  const auto offset = std::chrono::duration_cast<UtcOffset>(std::chrono::seconds(local.tm_gmtoff));
  return {from_unix_time(instant.time_since_epoch())->wall + offset, offset};
}

Timestamp time_value(std::string_view flag, const std::string& text) {
  if (text == "now") return now();
  // The seconds, or the whole time of day, may be left out.
  std::string whole = text;
  constexpr std::size_t kDateLength = 10;
  constexpr std::size_t kMinutesEnd = 16;
  if (whole.size() == kDateLength) whole += "T00:00";
  if (whole.size() >= kMinutesEnd && whole[kMinutesEnd] != ':') whole.insert(kMinutesEnd, ":00");
  Cursor in(whole);
  auto time = read_iso_timestamp(in);
  if (time && !time->offset && in.skip(' ')) time->offset = read_utc_offset(in);
  if (!time || !in.done()) {
    throw UserError(fmt::format(
        "{} {}: write it like 2026-03-14T19:30:05, with an offset if you like, or 'now'", flag,
        text));
  }
  return *time;
}

void add_zone(identity::Overrides& overrides, const std::string& text) {
  const bool for_one = contains(text, "=");
  const auto zone =
      for_one ? split_assignment("--tz", "HOST=ZONE", text) : std::pair(std::string(), text);
  identity::parse_zone(zone.second);
  // A zone for one host counts before a zone for all.
  overrides.zones.insert(for_one ? overrides.zones.begin() : overrides.zones.end(), zone);
}

Flag time_flag(const std::string& name, std::string help, std::optional<Timestamp>& time) {
  return {name, "TIME", std::move(help),
          [name, &time](const std::string& text) { time = time_value(name, text); }};
}

Flag since_flag(pipeline::Request& request) {
  return {
      "--since", "TIME", "Leave out what ended before this time, or keep only the last 10m or 1h",
      [&request](const std::string& text) {
        const auto length = parse_value(text, Type::duration);
        if (!length || !is_letter(text.back())) {
          request.since = time_value("--since", text);
        } else if (request.window = *length->as<Duration>(); *request.window <= Duration::zero()) {
          throw UserError(fmt::format("--since {}: write a length of time like 10m", text));
        }
      }};
}

Flag list_flag(std::string name, std::string value, std::string help,
               std::vector<std::string>& list) {
  return {std::move(name), std::move(value), std::move(help),
          [&list](const std::string& text) { list.push_back(text); }, true};
}

}  // namespace

Value flag_value(const std::string& flag, const std::string& text, Type type) {
  if (auto value = parse_value(text, type)) return *value;
  throw UserError(fmt::format("{}: '{}' is not a {}{}", flag, text, type_name(type),
                              type == Type::duration ? " such as 500ms, 60s or 2h" : ""));
}

std::vector<Flag> input_flags(Invocation& invocation) {
  pipeline::Request& request = invocation.request;
  identity::Overrides& overrides = request.overrides;
  return {
      list_flag("PATH", "PATH", "Files, folders or archives; - or a pipe is standard input",
                request.paths),
      {"--encoding", "NAME", "The encoding of files without a byte-order mark (default UTF-8)",
       [&](const std::string& text) { request.encoding = text; }},
      {"--host", "GLOB=NAME", "Take the files that match for this host's",
       [&](const std::string& text) {
         overrides.hosts.push_back(split_assignment("--host", "'web1*=web1'", text));
       },
       true},
      {"--tz", "[HOST=]ZONE", "The zone of local times, such as Europe/Berlin or +08:00",
       [&](const std::string& text) { add_zone(overrides, text); }, true},
      {"--clock-offset", "HOST=TIME", "How far a host's clock runs ahead, such as web1=2s",
       [&](const std::string& text) {
         const auto [host, ahead] = split_assignment("--clock-offset", "web1=2s", text);
         overrides.clock_offsets.emplace_back(
             host, *flag_value("--clock-offset", ahead, Type::duration).as<Duration>());
       },
       true},
      {"-j,--jobs", "N",
       "Files to read at once, and threads for a large one (default: one for each core)",
       [&](const std::string& text) {
         const std::int64_t jobs = *flag_value("--jobs", text, Type::count).as<std::int64_t>();
         request.jobs = static_cast<unsigned>(std::clamp<std::int64_t>(jobs, 1, 256));
       }},
      {"--strict", "", "Exit 2 if any input cannot be read",
       [&](const std::string& /*none*/) { invocation.strict = true; }},
  };
}

Flag baseline_flag(Invocation& invocation) {
  return {"--baseline", "PATH", "Compare with a good run: its evidence, or its facts file",
          [&invocation](const std::string& path) {
            if (path.empty()) throw UserError("--baseline needs a path");
            invocation.request.baseline = path;
          }};
}

Flag log_format_flag(Invocation& invocation) {
  return {"--log-format", "REGEX",
          "A record's first line, as RE2 with the groups time, level, thread and message",
          [&invocation](const std::string& expression) {
            invocation.request.options.logs.log_format = expression;
          }};
}

Flag latency_unit_flag(Invocation& invocation) {
  return {
      .names = logs::kLatencyUnitFlag,
      .value = "[FILE=]UNIT",
      .help = "The unit of request times that state none: s, ms, us or ns",
      .apply =
          [&invocation](const std::string& text) {
            invocation.request.options.logs.latency_units.push_back(logs::parse_unit_choice(text));
          },
      .repeats = true};
}

std::vector<Flag> heap_flags(Invocation& invocation) {
  heap::Options& options = invocation.request.options.heap;
  return {{"--heap-memory", "SIZE", "Memory for one heap dump (default: 3/4 of what is free)",
           [&](const std::string& text) {
             options.memory = *flag_value("--heap-memory", text, Type::bytes).as<Bytes>();
           }},
          {"--scratch", "DIR", "Unpack heap dumps here, and spill here past --heap-memory",
           [&](const std::string& text) {
             std::error_code missing;
             if (!std::filesystem::is_directory(text, missing)) {
               throw UserError(fmt::format("--scratch {}: there is no such folder", text));
             }
             options.scratch = text;
           }}};
}

Flag top_flag(std::string help, std::size_t& top) {
  return {"--top", "N", std::move(help), [&top](const std::string& text) {
            const auto rows = *flag_value("--top", text, Type::count).as<std::int64_t>();
            if (rows < 1) throw UserError("--top must be at least 1");
            top = rows;
          }};
}

Flag no_heap_flag(Invocation& invocation) {
  return {"--no-heap", "", "Skip heap dumps",
          [&](const std::string& /*none*/) { invocation.request.options.heap.skip = true; }};
}

std::vector<std::string> rule_ids() {
  const pipeline::Request request;
  const pipeline::Registry registry(request);
  std::vector<std::string> ids;
  for (const rules::FindingRule& rule : registry.book().findings) ids.push_back(rule.id);
  return ids;
}

std::vector<std::string> rule_and_link_ids() {
  const pipeline::Request request;
  return pipeline::Registry(request).book().ids();
}

std::vector<Flag> rule_flags(Invocation& invocation) {
  pipeline::Request& request = invocation.request;
  Flag disable =
      list_flag("--disable", "ID", "Leave a finding or a link out", request.tuning.disabled);
  disable.choices = rule_and_link_ids;
  return {list_flag("--rules", "DIR", "Add the rule files and packs under this folder",
                    request.rule_folders),
          list_flag("--set", "NAME=VALUE", "Change a threshold, or a rule's parameter (ID.PARAM)",
                    request.tuning.settings),
          disable};
}

std::vector<Flag> time_flags(Invocation& invocation) {
  pipeline::Request& request = invocation.request;
  return {time_flag("--at", "The incident's time, or 'now' (default: each host's latest evidence)",
                    request.at),
          since_flag(request),
          time_flag("--until", "Leave out what began after this time", request.until)};
}

std::vector<Flag> output_flags(Invocation& invocation, const std::vector<std::string>& formats) {
  return {{"--format", "FORMAT", "One of: " + join(formats),
           [&invocation, formats](const std::string& text) {
             if (std::ranges::count(formats, text) == 0) {
               throw UserError(fmt::format("--format {}: it can be {}", text, join(formats)));
             }
             invocation.format = text;
           },
           false, [formats] { return formats; }},
          {"-o,--output", "FILE", "Write the result to this file",
           [&](const std::string& text) { invocation.output = text; }}};
}

void add_flags(Command& command, std::vector<Flag> flags) {
  std::ranges::move(flags, std::back_inserter(command.flags));
}

void settle_window(pipeline::Request& request) {
  if (!request.window) return;
  if (!request.until) request.until = request.at;
  // An empty window is good news to a probe, and a mistyped name must not pass for one.
  for (const std::string& path : request.paths) {
    if (std::error_code missing;
        request.is_probe && path != "-" && !std::filesystem::exists(path, missing))
      throw UserError(fmt::format("{}: there is no such file", path));
  }
}

void settle_paths(Invocation& invocation) {
  std::vector<std::string>& paths = invocation.request.paths;
  if (paths.empty() && ::isatty(STDIN_FILENO) != 0) {
    throw UserError("name a file, folder or archive, or pipe the evidence in");
  }
  if (paths.empty()) paths.emplace_back("-");
  for (const std::string& path : paths) {
    std::error_code missing;
    if (std::filesystem::equivalent(path, invocation.output, missing)) {
      throw UserError(fmt::format("-o {}: that is an input", invocation.output));
    }
  }
}

}  // namespace diag::cli
