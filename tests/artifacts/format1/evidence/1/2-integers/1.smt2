; integers: the claim
; Any counterexample would give a model, so the answer `unsat` is a proof.
(set-info :smt-lib-version 2.6)
(set-logic QF_UFLIA)

; The unknowns, and their ranges.
(declare-fun x1_x () Int)
(declare-fun x2_y () Int)

; What a counterexample would satisfy, and facts about the unknowns.
(assert (<= (+ x1_x (- 3)) 0))
(assert (= (+ x1_x x2_y (- 7)) 0))
(assert (not (<= (+ x1_x (* (- 1) x2_y)) 0)))

(check-sat)
