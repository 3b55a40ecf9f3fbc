#include <array>
#include <cstddef>
#include <cstdint>
#include <random>
#include <string>
#include <string_view>

#include "fuzz/targets.h"

namespace {

diag::fuzz::Target chosen = nullptr;

// Changing bytes would hardly ever make a number that overflows or divides by zero.
void make_a_number_extreme(std::string& text, std::size_t from, std::size_t choice) {
  constexpr std::array kExtremes = {"0",
                                    "00",
                                    "99",
                                    "9999",
                                    "2147483648",
                                    "9000000000",
                                    "9000000000000",
                                    "999999999999999999",
                                    "99999999999999999999"};
  constexpr std::string_view kDigits = "0123456789";
  const std::size_t start = text.find_first_of(kDigits, from);
  if (start == std::string::npos) return;
  const std::size_t length = text.find_first_not_of(kDigits, start) - start;
  text.replace(start, length, kExtremes[choice % kExtremes.size()]);
}

}  // namespace

// libFuzzer leaves flags with two dashes alone.
extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
  constexpr std::string_view kFlag = "--target=";
  std::string_view name;
  for (int index = 1; index < *argc; ++index) {
    const std::string_view argument = (*argv)[index];
    if (argument.starts_with(kFlag)) name = argument.substr(kFlag.size());
  }
  chosen = diag::fuzz::target_named(name);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  chosen({reinterpret_cast<const char*>(data), size});
  return 0;
}

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t room, unsigned seed) {
  std::minstd_rand random(seed);
  if (size == 0 || random() % 3 > 0) return LLVMFuzzerMutate(data, size, room);
  std::string text(data, data + size);
  const std::size_t from = random() % size;
  make_a_number_extreme(text, from, random());
  return text.copy(reinterpret_cast<char*>(data), room);
}
