#include <fmt/core.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <ctime>
#include <random>
#include <string>
#include <string_view>

#include "fuzz/targets.h"

namespace {

diag::fuzz::Target chosen;
std::int64_t inputs_run = 0;
std::clock_t loaded_at = 0;

// By CPU time, which unlike libFuzzer's own figure holds on a busy machine too.
void print_rate() {
  const double seconds = static_cast<double>(std::clock() - loaded_at) / CLOCKS_PER_SEC;
  fmt::print("{} inputs in {:.0f} s of CPU time, {:.0f} a second\n", inputs_run, seconds,
             static_cast<double>(inputs_run) / seconds);
}

// Changing bytes would hardly ever make a number that overflows or divides by zero.
void make_a_number_extreme(std::string& text, std::size_t from, std::size_t choice) {
  constexpr std::array kExtremes = {"0",
                                    "00",
                                    "-1",
                                    "99",
                                    "9999",
                                    "2147483648",
                                    "9000000000",
                                    "9000000000000",
                                    "999999999999999999",
                                    "9223372036854775807",
                                    "99999999999999999999"};
  constexpr std::string_view kDigits = "0123456789";
  const std::size_t start = text.find_first_of(kDigits, from);
  if (start == std::string::npos) return;
  const std::size_t length = text.find_first_not_of(kDigits, start) - start;
  text.replace(start, length, kExtremes[choice % kExtremes.size()]);
}

std::size_t start_of_line(std::string_view text, std::size_t at) {
  return text.substr(0, at).rfind('\n') + 1;
}

// A reader's state goes wrong when a line is missing, comes twice or comes out of turn.
void shuffle_a_line(std::string& text, std::size_t from, std::minstd_rand& random) {
  const std::size_t start = start_of_line(text, from);
  const std::size_t end = text.find('\n', start);
  const std::string line = text.substr(start, end == std::string::npos ? end : end + 1 - start);
  enum Change { drop, move, copy };
  const auto change = static_cast<Change>(random() % 3);
  if (change != copy) text.erase(start, line.size());
  if (change != drop) text.insert(start_of_line(text, random() % (text.size() + 1)), line);
}

}  // namespace

// Recording where each block was allocated costs much, and a report can be repeated with it.
extern "C" const char* __asan_default_options() {
  return "malloc_context_size=0:quarantine_size_mb=8";
}

// libFuzzer leaves flags with two dashes alone.
extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
  constexpr std::string_view kFlag = "--target=";
  std::string_view name;
  auto depth = diag::fuzz::Depth::pipeline;
  for (int index = 1; index < *argc; ++index) {
    const std::string_view argument = (*argv)[index];
    if (argument.starts_with(kFlag)) name = argument.substr(kFlag.size());
    if (argument == "--depth=reader") depth = diag::fuzz::Depth::reader;
  }
  chosen = diag::fuzz::make_target(name, depth);
  loaded_at = std::clock();
  return std::atexit(print_rate);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  ++inputs_run;
  chosen({reinterpret_cast<const char*>(data), size});
  return 0;
}

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t room, unsigned seed) {
  std::minstd_rand random(seed);
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  const bool is_binary = bytes.find('\0') != std::string_view::npos;
  if (size == 0 || is_binary || random() % 2 == 0) return LLVMFuzzerMutate(data, size, room);
  std::string text(bytes);
  const std::size_t from = random() % size;
  if (random() % 3 == 0) {
    shuffle_a_line(text, from, random);
  } else {
    make_a_number_extreme(text, from, random());
  }
  if (text.empty()) return LLVMFuzzerMutate(data, size, room);
  return text.copy(reinterpret_cast<char*>(data), room);
}
