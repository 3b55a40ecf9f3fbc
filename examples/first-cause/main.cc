#include <libdiag.h>

#include <iostream>

int main(int argc, char** argv) {
  const libdiag::Diagnosis diagnosis = libdiag::diagnose({argv + 1, argv + argc});
  for (const libdiag::Chain& chain : diagnosis.chains) {
    std::cout << chain.steps.front().rule << ": " << chain.title << '\n';
  }
}
