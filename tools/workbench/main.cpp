// The one function that the WebAssembly module exports.
#include "tools/workbench/service.hpp"

/// The answer lasts until the next call.
extern "C" const char* lc3_answer(const char* request) {
  static lc3::WorkbenchService service;
  static std::string answer;
  answer = service.answer(request);
  return answer.c_str();
}
