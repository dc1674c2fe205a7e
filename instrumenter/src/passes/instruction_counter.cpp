// Counts instructions, by lowering the price markers.
//
// The fuel that is left travels as a last parameter and a last result, so it stays in a register;
// only imports see it in a global. Most runs of code do not touch it at all. Their prices add up in
// a debt that is known here, and which is paid when the count leaves the function or goes round a
// loop. Where paths join, the likeliest one keeps its debt and the others pay the difference.
//
// Nothing is paid in advance, so a test fails only for an engine that is truly late. Tests stand on
// every back edge, and wherever else a path could run too long without one.

#include <algorithm>
#include <bit>
#include <set>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "drydock/contract/limits.h"
#include "drydock/contract/prices.h"
#include "drydock/instrumenter/instrument.h"
#include "passes/passes.h"
#include "pricing.h"

namespace drydock {
namespace {

// The most that any path runs without a test.
constexpr std::int64_t kMaxGap = 400'000;
static_assert(kMaxRunPrice <= kMaxGap / 2 && kMaxGap <= kMaxOverrun);

constexpr const char* kLateLabel = "late";

// For each routine done so far, the most that can run in it without a test.
using Spans = std::unordered_map<const Routine*, std::int64_t>;

// What is known on reaching a point in the code.
struct Path {
  std::int64_t debt = 0;
  // The most that can have run since the last test.
  std::int64_t gap = 0;
  // How likely this path is, beside others.
  double frequency = 1;
  bool is_live = true;
};

struct Edge {
  Path path;
  // Adds a statement that runs only on this edge. Empty for an edge with no room for one, which has
  // paid its debt beforehand.
  std::function<void(Expression)> insert;
};

Type with_fuel(Type types) { return appended(types, BinaryenTypeInt64()); }

class Counter {
 public:
  Counter(const Program& program, Routine& routine, const Spans& spans)
      : program_(program), build_(program.build), routine_(routine), spans_(spans) {}

  // Returns the routine's span.
  std::int64_t run() {
    const bool is_entry = program_.is_entry(routine_);
    fuel_ = is_entry ? routine_.add_local(BinaryenTypeInt64())
                     : routine_.add_param(BinaryenTypeInt64());
    Expression body = walk(routine_.body);
    if (is_entry)
      body = build_.sequence({load_fuel(), body, store_fuel(), BinaryenReturn(module(), nullptr)});
    else
      body = path_.is_live ? leave(body) : build_.sequence({body, build_.unreachable()});
    routine_.body =
        build_.sequence({BinaryenBlock(module(), kLateLabel, &body, 1, BinaryenTypeNone()),
                         build_.call(kLateFunction, {}, BinaryenTypeNone()), build_.unreachable()});
    return span_;
  }

 private:
  BinaryenModuleRef module() const { return build_.module(); }

  Expression walk(Expression expression) {
    const BinaryenExpressionId id = BinaryenExpressionGetId(expression);
    if (id == BinaryenIfId()) return walk_if(expression);
    if (id == BinaryenLoopId()) return walk_loop(expression);
    walk_children(expression);
    if (id == BinaryenBlockId()) return close_block(expression);
    if (id == BinaryenBreakId()) return branch(expression);
    if (id == BinaryenSwitchId()) return branch_by_table(expression);
    if (id == BinaryenCallId()) return call(expression);
    if (id == BinaryenCallIndirectId()) return call_indirect(expression);
    if (id == BinaryenReturnId()) return leave(BinaryenReturnGetValue(expression));
    if (id == BinaryenMemoryGrowId()) return charge_growth(expression);
    if (id == BinaryenMemoryFillId())
      return charge_bulk(expression, BinaryenMemoryFillGetSize, BinaryenMemoryFillSetSize);
    if (id == BinaryenMemoryCopyId())
      return charge_bulk(expression, BinaryenMemoryCopyGetSize, BinaryenMemoryCopySetSize);
    if (id == BinaryenUnreachableId()) path_.is_live = false;
    return expression;
  }

  void walk_children(Expression parent) {
    rewrite_children(parent, [this](Expression child) { return walk(child); });
  }

  // Paying and testing

  Expression fuel_less(std::int64_t amount) const {
    if (amount == 0) return build_.get(fuel_);
    return build_.binary(BinaryenSubInt64(), build_.get(fuel_), build_.i64(amount));
  }

  Expression nothing() const { return build_.sequence({}); }

  Expression pay(std::int64_t amount) const {
    return amount == 0 ? nothing() : build_.set(fuel_, fuel_less(amount));
  }

  Expression pay_debt() { return pay(std::exchange(path_.debt, 0)); }

  Expression test() {
    path_.gap = 0;
    Expression is_late = build_.binary(BinaryenLtSInt64(), build_.get(fuel_), build_.i64(0));
    return build_.sequence({pay_debt(), BinaryenBreak(module(), kLateLabel, is_late, nullptr)});
  }

  // Notes that `amount` is about to run, with a test first if that would be too long without one.
  Expression make_room(std::int64_t amount) {
    Expression tested = path_.gap + amount > kMaxGap ? test() : nothing();
    span_ = std::max(span_, path_.gap += amount);
    return tested;
  }

  Expression owe(std::int64_t price) {
    Expression tested = make_room(price);
    path_.debt += price;
    return tested;
  }

  Expression load_fuel() const {
    return build_.set(fuel_, BinaryenGlobalGet(module(), kFuelGlobal, BinaryenTypeInt64()));
  }

  Expression store_fuel() {
    return BinaryenGlobalSet(module(), kFuelGlobal, fuel_less(std::exchange(path_.debt, 0)));
  }

  // Runs `statement` after `value`, and keeps the value if there is one.
  Expression then(Expression value, Expression statement) {
    if (is(statement, BinaryenBlockId()) && BinaryenBlockGetNumChildren(statement) == 0)
      return value;
    const Type type = type_of(value);
    if (type == BinaryenTypeNone() || type == BinaryenTypeUnreachable())
      return build_.sequence({value, statement});
    const Local kept = routine_.temporary(type);
    return build_.sequence({build_.set(kept, value), statement, build_.get(kept)});
  }

  // Control flow

  Path arm_of(Expression branch, Path path, bool outcome) const {
    const auto measured = program_.outcomes.find(branch);
    path.frequency = measured == program_.outcomes.end() ? path.frequency / 2
                                                         : measured->second[outcome ? 1 : 0];
    return path;
  }

  void join(std::vector<Edge>& edges) {
    std::erase_if(edges, [](const Edge& edge) { return !edge.path.is_live; });
    path_ = {.frequency = 0, .is_live = !edges.empty()};
    if (edges.empty()) return;
    if (std::ranges::all_of(edges, [](const Edge& edge) { return bool{edge.insert}; }))
      path_.debt = std::ranges::max(edges, {}, [](const Edge& edge) {
                     return edge.path.frequency;
                   }).path.debt;
    for (const auto& [path, insert] : edges) {
      if (path.debt != path_.debt) insert(pay(path.debt - path_.debt));
      path_.gap = std::max(path_.gap, path.gap);
      path_.frequency += path.frequency;
    }
  }

  Expression walk_if(Expression choice) {
    BinaryenIfSetCondition(choice, walk(BinaryenIfGetCondition(choice)));
    const Path before = path_;
    std::vector<Edge> edges;
    for (const bool outcome : {true, false}) {
      const auto get = outcome ? BinaryenIfGetIfTrue : BinaryenIfGetIfFalse;
      const auto set = outcome ? BinaryenIfSetIfTrue : BinaryenIfSetIfFalse;
      path_ = arm_of(choice, before, outcome);
      if (get(choice) != nullptr) set(choice, walk(get(choice)));
      edges.push_back({path_, [=, this](Expression statement) {
                         set(choice, get(choice) ? then(get(choice), statement) : statement);
                       }});
    }
    join(edges);
    return choice;
  }

  // Every loop starts with no debt, so that a back edge pays and tests in one step.
  Expression walk_loop(Expression loop) {
    Expression entry = path_.gap > kMaxGap / 2 ? test() : pay_debt();
    if (const char* label = BinaryenLoopGetName(loop)) loops_.insert(label);
    walk_children(loop);
    return build_.sequence({entry, loop});
  }

  Expression close_block(Expression block) {
    const char* label = BinaryenBlockGetName(block);
    if (label == nullptr) return block;
    std::vector<Edge> edges = std::move(edges_[label]);
    edges_.erase(label);
    edges.push_back({path_, [=, this](Expression statement) {
                       const BinaryenIndex last = BinaryenBlockGetNumChildren(block) - 1;
                       BinaryenBlockSetChildAt(
                           block, last, then(BinaryenBlockGetChildAt(block, last), statement));
                     }});
    join(edges);
    return block;
  }

  Expression branch(Expression jump) {
    const char* label = BinaryenBreakGetName(jump);
    Expression condition = BinaryenBreakGetCondition(jump);

    if (Expression value = BinaryenBreakGetValue(jump)) {
      if (condition != nullptr)
        BinaryenBreakSetCondition(jump, then(condition, pay_debt()));
      else
        BinaryenBreakSetValue(jump, then(value, pay_debt()));
    }
    const Path not_taken =
        condition != nullptr ? arm_of(jump, path_, false) : Path{.is_live = false};
    if (condition != nullptr) path_ = arm_of(jump, path_, true);
    if (BinaryenBreakGetValue(jump) != nullptr) {
      edges_[label].push_back({std::exchange(path_, not_taken), nullptr});
      return jump;
    }

    Expression edge = build_.sequence({BinaryenBreak(module(), label, nullptr, nullptr)});
    const auto insert = [edge](Expression statement) {
      BinaryenBlockInsertChildAt(edge, 0, statement);
    };
    if (loops_.contains(label))
      insert(test());
    else
      edges_[label].push_back({path_, insert});
    path_ = not_taken;
    return condition != nullptr ? build_.when(condition, edge) : edge;
  }

  Expression branch_by_table(Expression jump) {
    std::set<std::string_view> labels{BinaryenSwitchGetDefaultName(jump)};
    for (BinaryenIndex i = 0; i < BinaryenSwitchGetNumNames(jump); ++i)
      labels.insert(BinaryenSwitchGetNameAt(jump, i));
    path_.frequency /= static_cast<double>(labels.size());
    const bool goes_back = std::erase_if(labels, [this](std::string_view label) {
                             return loops_.contains(label);
                           }) != 0;
    BinaryenSwitchSetCondition(
        jump, then(BinaryenSwitchGetCondition(jump), goes_back ? test() : pay_debt()));
    for (const std::string_view label : labels) edges_[label].push_back({path_, nullptr});
    path_.is_live = false;
    return jump;
  }

  // Calls and returns

  Expression leave(Expression value) {
    Expression fuel = fuel_less(path_.debt);
    path_.is_live = false;
    const BinaryenIndex count = BinaryenTypeArity(routine_.results);
    if (count == 1) return BinaryenReturn(module(), build_.tuple({value, fuel}));

    std::vector<Expression> results;
    if (count > 1) {
      const Local kept = routine_.temporary(routine_.results);
      value = build_.set(kept, value);
      results = build_.get_members(kept);
    }
    results.push_back(fuel);
    Expression exit = BinaryenReturn(module(), build_.tuple(results));
    return value == nullptr ? exit : build_.sequence({value, exit});
  }

  Expression call(Expression expression) {
    const std::string_view target = BinaryenCallGetTarget(expression);
    if (target == kMarkerFunction)
      return owe(BinaryenConstGetValueI32(BinaryenCallGetOperandAt(expression, 0)));
    // Its operands are only its forwarder's parameters. The host does its own test.
    if (target.starts_with(kImportPrefix))
      return build_.sequence({store_fuel(), then(expression, load_fuel())});
    const Routine* callee = program_.callee_of(expression);
    if (callee == nullptr) return expression;

    // Tests on both sides of a recursive call stand in for the span that is not known yet.
    const auto span = spans_.find(callee);
    const bool is_known = span != spans_.end();
    Expression tested = is_known ? make_room(span->second) : test();
    BinaryenCallAppendOperand(expression, build_.sequence({tested, fuel_less(path_.debt)}));
    return take_fuel_back(expression, callee->results, is_known);
  }

  Expression call_indirect(Expression expression) {
    // The index is computed after the operands, and may itself use fuel.
    const Local index = routine_.temporary(BinaryenTypeInt32());
    BinaryenCallIndirectAppendOperand(
        expression, build_.sequence({build_.set(index, BinaryenCallIndirectGetTarget(expression)),
                                     test(), build_.get(fuel_)}));
    BinaryenCallIndirectSetTarget(expression, build_.get(index));
    const Type results = BinaryenCallIndirectGetResults(expression);
    BinaryenCallIndirectSetParams(expression, with_fuel(BinaryenCallIndirectGetParams(expression)));
    BinaryenCallIndirectSetResults(expression, with_fuel(results));
    return take_fuel_back(expression, results, false);
  }

  Expression take_fuel_back(Expression expression, Type results, bool is_span_known) {
    path_.debt = 0;
    BinaryenExpressionSetType(expression, with_fuel(results));
    Expression tested = is_span_known ? nothing() : test();
    if (results == BinaryenTypeNone())
      return build_.sequence({build_.set(fuel_, expression), tested});
    const Local all = routine_.temporary(with_fuel(results));
    std::vector<Expression> values = build_.get_members(all);
    Expression fuel = values.back();
    values.pop_back();
    return build_.sequence(
        {build_.set(all, expression), build_.set(fuel_, fuel), tested, build_.tuple(values)});
  }

  // Fees that depend on an operand. An instruction that faults pays none.

  Expression charge(Expression fee) {
    Expression less = build_.binary(BinaryenSubInt64(), build_.get(fuel_), fee);
    return build_.sequence({build_.set(fuel_, less), test()});
  }

  Expression widened(Local local) const {
    return build_.unary(BinaryenExtendUInt32(), build_.get(local));
  }

  Expression charge_bulk(Expression bulk, Expression (*get_size)(Expression),
                         void (*set_size)(Expression, Expression)) {
    Expression size = get_size(bulk);
    if (is(size, BinaryenConstId())) {
      const std::uint32_t fee =
          static_cast<std::uint32_t>(BinaryenConstGetValueI32(size)) / kBulkBytesPerInstruction;
      if (fee <= kMaxRunPrice) return then(bulk, owe(fee));
    }
    const Local length = routine_.temporary(BinaryenTypeInt32());
    set_size(bulk, build_.tee(length, size));
    return then(bulk,
                charge(build_.binary(BinaryenShrUInt64(), widened(length),
                                     build_.i64(std::countr_zero(kBulkBytesPerInstruction)))));
  }

  Expression charge_growth(Expression grow) {
    if (!pages_) pages_ = routine_.add_local(BinaryenTypeInt32());
    const Local pages = *pages_;
    const Local result = routine_.temporary(BinaryenTypeInt32());
    BinaryenMemoryGrowSetDelta(grow, build_.tee(pages, BinaryenMemoryGrowGetDelta(grow)));
    Expression has_grown = build_.binary(BinaryenNeInt32(), build_.get(result), build_.i32(-1));
    Expression fee = build_.binary(BinaryenMulInt64(), widened(pages), build_.i64(kGrownPagePrice));
    return build_.sequence({build_.set(result, grow),
                            charge(BinaryenSelect(module(), has_grown, fee, build_.i64(0))),
                            build_.get(result)});
  }

  const Program& program_;
  const Builder& build_;
  Routine& routine_;
  const Spans& spans_;
  Local fuel_{};
  std::optional<Local> pages_;
  Path path_;
  std::int64_t span_ = 0;
  // Binaryen makes the labels of a function unique, and keeps their text.
  std::unordered_set<std::string_view> loops_;
  std::unordered_map<std::string_view, std::vector<Edge>> edges_;
};

}  // namespace

void count_instructions(Program& program) {
  Spans spans;
  for (Routine& routine : program.routines)
    spans.emplace(&routine, Counter(program, routine, spans).run());
  for (Routine& routine : program.routines)
    if (!program.is_entry(routine)) routine.results = with_fuel(routine.results);

  const Builder& build = program.build;
  program.helpers.push_back(
      {.name = kLateFunction,
       .body = build.sequence(
           {BinaryenGlobalSet(build.module(), kFuelGlobal, build.i64(-1)), build.unreachable()})});
}

}  // namespace drydock
