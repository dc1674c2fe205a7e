#include <print>
#include "drydock/instrumenter/admission.h"
#include "drydock/instrumenter/instrument.h"
#include "drydock/system/file.h"
#include "drydock/system/large_stack.h"
#include "translate/translation.h"
using namespace drydock;
int main(int, char** argv) {
  (void)run_on_large_stack(512<<20, [&] {
    auto wasm = read_file(argv[1], 1<<24);
    auto m = admit(*wasm);
    if (!m) { std::println("{}", m.error().message); return; }
    auto i = instrument(*m);
    (void)write_file("instrumented.wasm", i);
    auto t = translate(i, m->code_bytes);
    (void)write_file("engine.h", t.header);
    (void)write_file("segments.bin", t.segments);
    (void)write_file("support.c", "#include \"engine.h\"\n" + t.support);
    std::string all = "#include \"engine.h\"\n";
    for (auto& f : t.functions) all += f.declaration;
    for (auto& f : t.functions) all += f.definition;
    (void)write_file("all.c", all);
  });
}
