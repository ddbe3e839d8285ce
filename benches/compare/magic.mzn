% A normal magic square with clues, for Gecode. 0 is a blank.
int: order;
set of int: Side = 1..order;
array[Side, Side] of int: clues;
bool: counting;
% Whether to keep only one of each square's eight rotations and reflections.
bool: frenicle;

array[Side, Side] of var 1..order * order: cell;
int: total = order * (order * order + 1) div 2;
array[int] of var int: falling = [cell[i, i] | i in Side];
array[int] of var int: rising = [cell[i, order + 1 - i] | i in Side];

% Debian's MiniZinc would turn alldifferent into pairs, so Gecode's own propagator is called.
predicate all_different_int(array[int] of var int: values);
constraint all_different_int(array1d(cell)) :: bounds;
constraint forall(i, j in Side where clues[i, j] > 0)(cell[i, j] = clues[i, j]);
constraint forall(i in Side)(sum(cell[i, ..]) = total /\ sum(cell[.., i]) = total);
constraint sum(falling) = total /\ sum(rising) = total;

% The least corner is at the top left, and its lesser neighbour is on its right.
constraint if frenicle
  then cell[1, 1] < cell[1, order] /\ cell[1, 1] < cell[order, 1]
    /\ cell[1, 1] < cell[order, order] /\ cell[1, 2] < cell[2, 1]
  else true
endif;

solve :: if counting
  then int_search(falling ++ rising ++ array1d(cell), input_order, indomain_split)
  else int_search(array1d(cell), dom_w_deg, indomain_random)
endif satisfy;

output ["[" ++ join(",", [show(cell[i, ..]) | i in Side]) ++ "]\n"];
