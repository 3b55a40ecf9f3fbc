#include "evidence/logs/traces/foreign_traces.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "evidence/logs/names.h"
#include "text/cursor.h"

namespace diag::logs {
namespace {

struct ForeignFrame {
  std::string name;
  std::string_view printed;
  bool in_library = false;
};
using ForeignFrames = std::vector<ForeignFrame>;

std::string_view take_line(Cursor& lines) {
  const auto line = lines.until('\n');
  return line ? *line : lines.take(lines.rest().size());
}

bool contains_any(std::string_view text, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts, [&](std::string_view part) { return contains(text, part); });
}

Trace with_frames(Trace trace, ForeignFrames frames) {
  if (!std::ranges::all_of(frames, &ForeignFrame::in_library)) {
    std::erase_if(frames, [](const ForeignFrame& frame) { return frame.in_library; });
  }
  auto names = std::make_shared<std::vector<Trace::MadeName>>();
  names->reserve(frames.size());
  for (ForeignFrame& frame : frames) {
    names->push_back({std::move(frame.name), frame.printed});
    trace.frames.push_back(names->back().name);
  }
  trace.made_names = std::move(names);
  return trace;
}

// "cart" for /srv/shop/cart.py, and for /srv/cart/__init__.py or /srv/cart/index.js.
std::string_view module_of(std::string_view path) {
  if (path.starts_with("<frozen ")) return path.substr(8, path.find('>') - 8);
  const std::vector<std::string_view> parts = split(path, "/\\");
  if (parts.empty()) return path;
  const std::string_view stem = parts.back().substr(0, parts.back().rfind('.'));
  const bool stands_for_folder = stem == "__init__" || stem == "index";
  return stands_for_folder && parts.size() > 1 ? parts[parts.size() - 2] : stem;
}

// File "/srv/shop/cart.py", line 12, in sell
std::optional<ForeignFrame> read_python_frame(std::string_view line) {
  Cursor in(line);
  const auto path = in.skip("File \"") ? in.until(std::string_view("\", line ")) : std::nullopt;
  if (!path) return std::nullopt;
  const std::string_view function = in.until(std::string_view(", in ")) ? in.word() : "<module>";
  return ForeignFrame{fmt::format("{}.{}", module_of(*path), function), line,
                      contains_any(*path, {"site-packages", "dist-packages", "lib/python",
                                           "lib64/python", "\\Lib\\", "<frozen ", ".zip/"})};
}

// The class in "shop.SoldOut: no more" or "KeyboardInterrupt".
std::string_view raised_in(std::string_view line) {
  Cursor in(line);
  const std::string_view name = in.take_while([](char c) { return is_class_character(c); });
  const bool named = !name.empty() && !is_digit(name.front()) && name.front() != '.';
  if (!named) return {};
  // Alone on its line, a word may be source code that lost its indentation.
  const bool alone = in.done() && (is_capital(name.front()) || is_qualified_class(name));
  return alone || in.skip(": ") ? name : std::string_view();
}

bool chains_tracebacks(std::string_view line) {
  return line.starts_with("During handling of the above exception") ||
         line.starts_with("The above exception was the direct cause");
}

bool starts_panic(std::string_view line) {
  return line.starts_with("panic: ") || line.starts_with("fatal error: ");
}

// "example.com/shop/cart.(*Cart).Sell(0xc000010000)" above "/srv/shop/cart/cart.go:12 +0x1d"
ForeignFrame go_frame(std::string_view call, std::string_view place) {
  std::string_view name = call.substr(0, call.rfind('('));
  name.remove_prefix(name.rfind('/') + 1);
  std::string plain(name);
  std::erase_if(plain, [](char c) { return c == '(' || c == '*' || c == ')'; });
  return {std::move(plain), call,
          name == "panic" || call.starts_with("runtime") || call.starts_with("net/") ||
              contains_any(place, {"/pkg/mod/", "/vendor/", "/usr/local/go/", "/usr/lib/go"})};
}

// "at Cart.sell (/srv/shop/cart.js:12:5)" or "at /srv/shop/cart.js:12:5"
std::optional<ForeignFrame> read_node_frame(std::string_view line) {
  Cursor in(line);
  if (!in.skip("at ")) return std::nullopt;
  in.skip("async ");
  const std::string_view function = in.until(std::string_view(" (")).value_or("<anonymous>");
  std::string_view path = in.rest();
  if (path.ends_with(" {")) path.remove_suffix(2);  // the error's own fields follow
  if (path.ends_with(')')) path.remove_suffix(1);
  for (int number = 0; number < 2; ++number) {
    const std::size_t colon = path.rfind(':');
    if (colon == std::string_view::npos || !is_number(path.substr(colon + 1))) return std::nullopt;
    path = path.substr(0, colon);
  }
  if (!contains_any(path, {"/", "\\", ".js", "node:", "[eval]"})) return std::nullopt;
  return ForeignFrame{
      fmt::format("{}.{}", module_of(path), function), line,
      path.starts_with("node:") || path.starts_with("internal/") || contains(path, "node_modules")};
}

// The class in "failed: TypeError: no cart", with its code in "Error [ERR_NO_CART]: gone".
std::string_view thrown_in(std::string_view line) {
  for (Cursor in(line); !in.done();) {
    const std::string_view from = in.rest();
    const std::string_view name = in.take_while([](char c) { return is_class_character(c); });
    if (name.ends_with("Error") || name.ends_with("Exception")) {
      if (in.skip(" [")) in.until(']');
      if (in.done() || in.peek() == ':') return from.substr(0, from.size() - in.rest().size());
    }
    in.take(1);
  }
  return {};
}

}  // namespace

// The first of chained tracebacks is the cause, and the last is what was raised in the end.
std::optional<Trace> find_python_trace(std::string_view text) {
  const std::size_t start = text.find(kTraceback);
  if (start == std::string_view::npos) return std::nullopt;
  Trace trace;
  ForeignFrames frames;
  ForeignFrames pending;  // of the traceback whose exception is still to come
  std::size_t frame_indent = 0;
  bool at_top_level = false;
  for (Cursor lines(text.substr(start)); !lines.done();) {
    const std::string_view whole = take_line(lines);
    const std::string_view line = trim(whole);
    const std::size_t indent = whole.size() - trim_left(whole).size();
    if (auto frame = read_python_frame(line)) {
      if (pending.empty()) at_top_level = frame->name.ends_with("<module>");
      pending.push_back(std::move(*frame));
      frame_indent = indent;
    } else if (!pending.empty() && indent <= frame_indent && !raised_in(line).empty()) {
      trace.type = raised_in(line);
      if (trace.root_cause.empty()) trace.root_cause = trace.type;
      frames.insert(frames.end(), pending.rbegin(), pending.rend());
      pending.clear();
    }
  }
  if (trace.type.empty()) return std::nullopt;
  trace.uncaught = (start == 0 && at_top_level) || text.starts_with("Exception in thread ");
  return with_frames(std::move(trace), std::move(frames));
}

std::optional<Trace> find_go_trace(std::string_view text) {
  const std::size_t stack = text.find("\ngoroutine ");
  if (stack == std::string_view::npos) return std::nullopt;
  Trace trace;
  for (const std::string_view name : {"panic", "fatal error"}) {
    const std::size_t at = text.substr(0, stack).find(name);
    if (at == std::string_view::npos || !trace.type.empty()) continue;
    trace.type = trace.root_cause = text.substr(at, name.size());
    trace.uncaught = starts_panic(text.substr(at)) && (at == 0 || text[at - 1] == '\n');
  }
  if (trace.type.empty()) return std::nullopt;
  ForeignFrames frames;
  Cursor lines(text.substr(stack + 1));
  take_line(lines);
  for (;;) {
    const std::string_view call = trim(take_line(lines));
    const std::string_view place = take_line(lines);
    if (!call.ends_with(')') || !contains(place, ".go:")) break;
    frames.push_back(go_frame(call, place));
  }
  return with_frames(std::move(trace), std::move(frames));
}

std::optional<Trace> find_node_trace(std::string_view text) {
  if (!contains(text, "at ")) return std::nullopt;
  Trace trace;
  ForeignFrames frames;
  std::string_view thrown;
  std::ptrdiff_t next = 0;  // a cause's frames go before those of what wrapped it
  for (Cursor lines(text); !lines.done();) {
    const std::string_view line = trim(take_line(lines));
    auto frame = read_node_frame(line);
    if (!frame) {
      if (const std::string_view name = thrown_in(line); !name.empty()) thrown = name;
      continue;
    }
    if (!thrown.empty()) {
      if (trace.type.empty()) trace.type = thrown;
      trace.root_cause = std::exchange(thrown, {});
      next = 0;
    }
    constexpr std::size_t kMostFrames = 512;
    if (frames.size() < kMostFrames) frames.insert(frames.begin() + next++, std::move(*frame));
  }
  if (trace.type.empty()) return std::nullopt;
  return with_frames(std::move(trace), std::move(frames));
}

bool is_node_frame(std::string_view line) {
  return read_node_frame(trim(line)).has_value();
}

bool ForeignTraceWatch::starts(std::string_view line) {
  return line.starts_with(kTraceback) || starts_panic(line);
}

bool ForeignTraceWatch::expects(std::string_view line) const {
  switch (state_) {
    case State::outside: return false;
    case State::python_frames: return true;
    case State::python_raised: return chains_tracebacks(line);
    case State::python_chained: return line.starts_with(kTraceback);
    case State::node_fields: return is_blank(line.front()) || line == "}";
    case State::go:
      return line.ends_with(')') || contains(line, ".go:") || line.starts_with("goroutine ") ||
             line.starts_with("created by ") || line.starts_with("[signal ") ||
             line.starts_with("exit status ");
  }
  return false;
}

void ForeignTraceWatch::see(std::string_view line) {
  if (line.ends_with(" {") && is_node_frame(line)) state_ = State::node_fields;
  if (line.empty() || is_blank(line.front())) return;
  if (line.ends_with(kTraceback)) {
    state_ = State::python_frames;
  } else if (starts_panic(line)) {
    state_ = State::go;
  } else if (state_ == State::python_frames && !raised_in(line).empty()) {
    state_ = State::python_raised;
  } else if (state_ == State::python_raised && chains_tracebacks(line)) {
    state_ = State::python_chained;
  }
}

}  // namespace diag::logs
