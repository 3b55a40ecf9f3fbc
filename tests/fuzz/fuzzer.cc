#include <cstddef>
#include <cstdint>
#include <string_view>

#include "fuzz/targets.h"

namespace {

diag::fuzz::Target chosen = nullptr;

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
