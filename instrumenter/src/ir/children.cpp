#include "ir/children.h"

#include <optional>
#include <vector>

namespace drydock {
namespace {

struct Child {
  Expression (*get)(Expression);
  void (*set)(Expression, Expression);
};

struct ChildList {
  BinaryenIndex (*size)(Expression) = nullptr;
  Expression (*get)(Expression, BinaryenIndex) = nullptr;
  void (*set)(Expression, BinaryenIndex, Expression) = nullptr;
};

// A list's children run before the single ones.
struct Shape {
  BinaryenExpressionId id;
  std::vector<Child> children = {};
  ChildList list = {};
};

#define CHILD(Kind, Field) {Binaryen##Kind##Get##Field, Binaryen##Kind##Set##Field}
#define OPERANDS(Kind) \
  {Binaryen##Kind##GetNumOperands, Binaryen##Kind##GetOperandAt, Binaryen##Kind##SetOperandAt}

// Every kind of expression that priced code can hold.
std::vector<Shape> all_shapes() {
  return {
      {BinaryenBlockId(),
       {},
       {BinaryenBlockGetNumChildren, BinaryenBlockGetChildAt, BinaryenBlockSetChildAt}},
      {BinaryenIfId(), {CHILD(If, Condition), CHILD(If, IfTrue), CHILD(If, IfFalse)}},
      {BinaryenLoopId(), {CHILD(Loop, Body)}},
      {BinaryenBreakId(), {CHILD(Break, Value), CHILD(Break, Condition)}},
      {BinaryenSwitchId(), {CHILD(Switch, Value), CHILD(Switch, Condition)}},
      {BinaryenCallId(), {}, OPERANDS(Call)},
      {BinaryenCallIndirectId(), {CHILD(CallIndirect, Target)}, OPERANDS(CallIndirect)},
      {BinaryenReturnId(), {CHILD(Return, Value)}},
      {BinaryenLocalSetId(), {CHILD(LocalSet, Value)}},
      {BinaryenGlobalSetId(), {CHILD(GlobalSet, Value)}},
      {BinaryenLoadId(), {CHILD(Load, Ptr)}},
      {BinaryenStoreId(), {CHILD(Store, Ptr), CHILD(Store, Value)}},
      {BinaryenUnaryId(), {CHILD(Unary, Value)}},
      {BinaryenBinaryId(), {CHILD(Binary, Left), CHILD(Binary, Right)}},
      {BinaryenSelectId(),
       {CHILD(Select, IfTrue), CHILD(Select, IfFalse), CHILD(Select, Condition)}},
      {BinaryenDropId(), {CHILD(Drop, Value)}},
      {BinaryenMemoryGrowId(), {CHILD(MemoryGrow, Delta)}},
      {BinaryenMemoryCopyId(),
       {CHILD(MemoryCopy, Dest), CHILD(MemoryCopy, Source), CHILD(MemoryCopy, Size)}},
      {BinaryenMemoryFillId(),
       {CHILD(MemoryFill, Dest), CHILD(MemoryFill, Value), CHILD(MemoryFill, Size)}},
      {BinaryenSIMDExtractId(), {CHILD(SIMDExtract, Vec)}},
      {BinaryenSIMDReplaceId(), {CHILD(SIMDReplace, Vec), CHILD(SIMDReplace, Value)}},
      {BinaryenSIMDShuffleId(), {CHILD(SIMDShuffle, Left), CHILD(SIMDShuffle, Right)}},
      {BinaryenSIMDTernaryId(),
       {CHILD(SIMDTernary, A), CHILD(SIMDTernary, B), CHILD(SIMDTernary, C)}},
      {BinaryenSIMDShiftId(), {CHILD(SIMDShift, Vec), CHILD(SIMDShift, Shift)}},
      {BinaryenSIMDLoadId(), {CHILD(SIMDLoad, Ptr)}},
      {BinaryenSIMDLoadStoreLaneId(),
       {CHILD(SIMDLoadStoreLane, Ptr), CHILD(SIMDLoadStoreLane, Vec)}},
      {BinaryenRefIsNullId(), {CHILD(RefIsNull, Value)}},
      {BinaryenTupleMakeId(), {}, OPERANDS(TupleMake)},
      {BinaryenTupleExtractId(), {CHILD(TupleExtract, Tuple)}},
      {BinaryenConstId()},
      {BinaryenLocalGetId()},
      {BinaryenGlobalGetId()},
      {BinaryenMemorySizeId()},
      {BinaryenRefNullId()},
      {BinaryenNopId()},
      {BinaryenUnreachableId()},
  };
}

const Shape& shape_of(Expression expression) {
  static const auto by_id = [] {
    std::vector<std::optional<Shape>> table(256);
    for (const Shape& shape : all_shapes()) table[shape.id] = shape;
    return table;
  }();
  // Skipping an unknown kind's children would leave them uncounted.
  return by_id[BinaryenExpressionGetId(expression)].value();
}

}  // namespace

void rewrite_children(Expression parent, const Rewrite& rewrite) {
  const auto& [id, children, list] = shape_of(parent);
  if (list.size != nullptr)
    for (BinaryenIndex i = 0; i < list.size(parent); ++i)
      list.set(parent, i, rewrite(list.get(parent, i)));
  for (const Child& child : children)
    if (Expression present = child.get(parent)) child.set(parent, rewrite(present));
}

Expression rewrite_tree(Expression root, const Rewrite& rewrite) {
  rewrite_children(root, [&](Expression child) { return rewrite_tree(child, rewrite); });
  return rewrite(root);
}

void visit_tree(Expression root, const std::function<void(Expression)>& visit) {
  rewrite_tree(root, [&](Expression expression) {
    visit(expression);
    return expression;
  });
}

}  // namespace drydock
