// A module, and all that reads one without running it.

#include "drydock/instrumenter/admission.h"

#include <wabt/binary-reader-ir.h>
#include <wabt/binary-reader.h>
#include <wabt/ir.h>
#include <wabt/validator.h>

#include <nlohmann/json.hpp>

#include "drydock/diagnosis/survey.h"
#include "drydock/instrumenter/fingerprint.h"
#include "drydock/instrumenter/names.h"
#include "targets.h"

namespace drydock::fuzz {
namespace {

void promise_valid_to_wabt(std::string_view wasm) {
  wabt::ReadBinaryOptions options;
  options.features.enable_extended_const();
  wabt::Module module;
  wabt::Errors errors;
  const bool is_valid =
      Succeeded(ReadBinaryIr("", wasm.data(), wasm.size(), options, &errors, &module)) &&
      Succeeded(ValidateModule(&module, &errors, options.features));
  promise(is_valid, errors.empty() ? "" : errors.front().message);
}

}  // namespace

bool admission(std::string_view bytes) {
  const Result<std::string> stripped = without_custom_sections(bytes, false);
  const Result<Module> module = admit(bytes);
  if (!module) {
    const auto& [code, message, hint] = module.error();
    promise(code.starts_with("rejected_") && is_printable(message) && is_printable(hint), message);
    return false;
  }
  promise_valid_to_wabt(stripped.value());
  const Module plain = admit(*stripped).value();
  promise(plain.code_bytes <= module->code_bytes &&
          plain.heaviest_weight == module->heaviest_weight);
  const double alike = likeness(fingerprint_of(*module, {}), fingerprint_of(plain, {}));
  promise(alike >= 0 && alike <= 1);
  const FunctionNames names(*module);
  for (std::size_t i = 0; i <= module->functions.size(); ++i) short_name(names.of(i));
  promise(!to_json(diagnosis::survey_of(*module, {})).dump().empty());
  return true;
}

}  // namespace drydock::fuzz
