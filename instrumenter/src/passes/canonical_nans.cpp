// Makes every NaN that arithmetic produces the canonical one, since machines differ in the others.
//
// The fix is left out where no one could tell: when the result only feeds more arithmetic of the
// same shape, a comparison or a conversion to an integer, directly or through selects and locals.
// Those treat all NaNs alike.

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <optional>
#include <utility>

#include "drydock/instrumenter/instrument.h"
#include "passes/passes.h"

namespace drydock {
namespace {

enum class Shape : std::uint8_t { F32, F64, F32x4, F64x2 };

// How a value is used, as a set: as a number of some shapes, or for its bits.
using Uses = std::uint8_t;
constexpr Uses kBits = 0xff;
constexpr Uses as_number(Shape shape) { return 1U << std::to_underlying(shape); }

struct Operator {
  Shape operands;
  // Empty when it cannot give a NaN.
  std::optional<Shape> result;
};

// Binaryen numbers unary and binary operators separately.
using Operators = std::map<std::pair<BinaryenExpressionId, BinaryenOp>, Operator>;

#define OPS_6(Suffix, a, b, c, d, e, f)                                 \
  {Binaryen##a##Suffix(), Binaryen##b##Suffix(), Binaryen##c##Suffix(), \
   Binaryen##d##Suffix(), Binaryen##e##Suffix(), Binaryen##f##Suffix()}
#define ARITHMETIC(Suffix) OPS_6(Suffix, Add, Sub, Mul, Div, Min, Max)
#define COMPARISONS(Suffix) OPS_6(Suffix, Eq, Ne, Lt, Le, Gt, Ge)
#define ROUNDING_AND_ROOT(Suffix)                                            \
  {BinaryenCeil##Suffix(), BinaryenFloor##Suffix(), BinaryenTrunc##Suffix(), \
   BinaryenNearest##Suffix(), BinaryenSqrt##Suffix()}
#define TRUNCATIONS(Suffix)                                                         \
  {BinaryenTruncS##Suffix(), BinaryenTruncU##Suffix(), BinaryenTruncSatS##Suffix(), \
   BinaryenTruncSatU##Suffix()}

Operators all_operators() {
  using enum Shape;
  Operators all;
  const auto unary = [&](Operator row, std::initializer_list<BinaryenOp> ops) {
    for (const BinaryenOp op : ops) all.emplace(std::pair(BinaryenUnaryId(), op), row);
  };
  const auto binary = [&](Operator row, std::initializer_list<BinaryenOp> ops) {
    for (const BinaryenOp op : ops) all.emplace(std::pair(BinaryenBinaryId(), op), row);
  };
  binary({F32, F32}, ARITHMETIC(Float32));
  binary({F64, F64}, ARITHMETIC(Float64));
  binary({F32x4, F32x4}, ARITHMETIC(VecF32x4));
  binary({F64x2, F64x2}, ARITHMETIC(VecF64x2));
  unary({F32, F32}, ROUNDING_AND_ROOT(Float32));
  unary({F64, F64}, ROUNDING_AND_ROOT(Float64));
  unary({F32x4, F32x4}, ROUNDING_AND_ROOT(VecF32x4));
  unary({F64x2, F64x2}, ROUNDING_AND_ROOT(VecF64x2));
  unary({F32, F64}, {BinaryenPromoteFloat32()});
  unary({F64, F32}, {BinaryenDemoteFloat64()});
  unary({F32x4, F64x2}, {BinaryenPromoteLowVecF32x4ToVecF64x2()});
  unary({F64x2, F32x4}, {BinaryenDemoteZeroVecF64x2ToVecF32x4()});

  binary({F32, {}}, COMPARISONS(Float32));
  binary({F64, {}}, COMPARISONS(Float64));
  binary({F32x4, {}}, COMPARISONS(VecF32x4));
  binary({F64x2, {}}, COMPARISONS(VecF64x2));
  unary({F32, {}}, TRUNCATIONS(Float32ToInt32));
  unary({F32, {}}, TRUNCATIONS(Float32ToInt64));
  unary({F64, {}}, TRUNCATIONS(Float64ToInt32));
  unary({F64, {}}, TRUNCATIONS(Float64ToInt64));
  unary({F32x4, {}},
        {BinaryenTruncSatSVecF32x4ToVecI32x4(), BinaryenTruncSatUVecF32x4ToVecI32x4()});
  return all;
}

const Operator* operator_of(Expression expression) {
  static const Operators operators = all_operators();
  const BinaryenExpressionId id = BinaryenExpressionGetId(expression);
  if (id != BinaryenUnaryId() && id != BinaryenBinaryId()) return nullptr;
  const auto found =
      operators.find({id, id == BinaryenUnaryId() ? BinaryenUnaryGetOp(expression)
                                                  : BinaryenBinaryGetOp(expression)});
  return found == operators.end() ? nullptr : &found->second;
}

// Negation and abs change a NaN's bits, but it stays a NaN.
bool only_sets_sign(Expression expression) {
  return is(expression, BinaryenUnaryId()) &&
         std::ranges::contains(std::array{BinaryenNegFloat32(), BinaryenAbsFloat32(),
                                          BinaryenNegFloat64(), BinaryenAbsFloat64()},
                               BinaryenUnaryGetOp(expression));
}

Routine make_helper(const Builder& build, Shape shape) {
  constexpr std::uint32_t kNan32 = 0x7fc0'0000;
  constexpr std::uint64_t kNan64 = 0x7ff8'0000'0000'0000;
  const auto vector_of = [](auto lane) {
    std::array<decltype(lane), 16 / sizeof lane> lanes{};
    lanes.fill(lane);
    return BinaryenLiteralVec128(std::bit_cast<std::array<std::uint8_t, 16>>(lanes).data());
  };
  struct Row {
    const char* name;
    BinaryenLiteral nan;
    BinaryenOp equal;
  };
  const Row row = std::to_array<Row>({
      {"f32", BinaryenLiteralFloat32Bits(kNan32), BinaryenEqFloat32()},
      {"f64", BinaryenLiteralFloat64Bits(kNan64), BinaryenEqFloat64()},
      {"f32x4", vector_of(kNan32), BinaryenEqVecF32x4()},
      {"f64x2", vector_of(kNan64), BinaryenEqVecF64x2()},
  })[std::to_underlying(shape)];

  Routine helper{std::string(kCanonicalPrefix) + row.name, row.nan.type};
  const Local value = helper.add_param(helper.results);
  Expression is_number = build.binary(row.equal, build.get(value), build.get(value));
  Expression nan = BinaryenConst(build.module(), row.nan);
  helper.body = helper.results == BinaryenTypeVec128()
                    ? BinaryenSIMDTernary(build.module(), BinaryenBitselectVec128(),
                                          build.get(value), nan, is_number)
                    : BinaryenSelect(build.module(), is_number, build.get(value), nan);
  return helper;
}

class Canonicaliser {
 public:
  Canonicaliser(const Builder& build, Routine& routine, std::map<Shape, Routine>& helpers)
      : build_(build), routine_(routine), helpers_(helpers), uses_(routine.locals.size()) {}

  void run() {
    // Copies between locals carry uses backwards, a step a walk. A long chain gets every fix.
    constexpr int kMaxWalks = 8;
    for (int walks = 0; std::exchange(has_learned_, false); ++walks) {
      if (walks == kMaxWalks) std::ranges::fill(uses_, kBits);
      walk(routine_.body, kBits);
    }
    is_fixing_ = true;
    routine_.body = walk(routine_.body, kBits);
  }

 private:
  Expression walk(Expression expression, Uses uses) {
    const Type type = type_of(expression);
    if (type != BinaryenTypeFloat32() && type != BinaryenTypeFloat64() &&
        type != BinaryenTypeVec128())
      uses = kBits;
    if (is(expression, BinaryenLocalGetId())) {
      Uses& known = uses_[BinaryenLocalGetGetIndex(expression)];
      has_learned_ = has_learned_ || (known | uses) != known;
      known |= uses;
    }
    const Uses of_children = uses_of_children(expression, uses);
    rewrite_children(expression, [&](Expression child) { return walk(child, of_children); });

    const Operator* row = is_fixing_ ? operator_of(expression) : nullptr;
    if (row == nullptr || !row->result || (uses & ~as_number(*row->result)) == 0) return expression;
    if (!helpers_.contains(*row->result))
      helpers_.emplace(*row->result, make_helper(build_, *row->result));
    return build_.call(helpers_.at(*row->result).name, {expression}, type);
  }

  // Only children that are floats or vectors heed this, so a condition needs no case of its own.
  Uses uses_of_children(Expression parent, Uses uses) const {
    if (const Operator* row = operator_of(parent)) return as_number(row->operands);
    if (is(parent, BinaryenDropId())) return 0;
    if (is(parent, BinaryenLocalSetId()))
      return uses_[BinaryenLocalSetGetIndex(parent)] | (BinaryenLocalSetIsTee(parent) ? uses : 0);
    if (is(parent, BinaryenSelectId()) || is(parent, BinaryenBlockId()) || only_sets_sign(parent))
      return uses;
    return kBits;
  }

  const Builder& build_;
  Routine& routine_;
  std::map<Shape, Routine>& helpers_;
  std::vector<Uses> uses_;
  bool has_learned_ = true;
  bool is_fixing_ = false;
};

}  // namespace

void canonicalise_nans(Program& program) {
  std::map<Shape, Routine> helpers;
  for (Routine& routine : program.routines) {
    bool has_arithmetic = false;
    visit_tree(routine.body, [&](Expression expression) {
      has_arithmetic = has_arithmetic || operator_of(expression) != nullptr;
    });
    if (has_arithmetic) Canonicaliser(program.build, routine, helpers).run();
  }
  for (auto& [shape, helper] : helpers) program.helpers.push_back(std::move(helper));
}

}  // namespace drydock
