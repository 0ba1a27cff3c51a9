; robot.written: step for the move step
; Any counterexample would give a model, so the answer `unsat` is a proof.
(set-info :smt-lib-version 2.6)
(set-logic QF_UFNIA)

; The unknowns, and their ranges.
(declare-fun x1_x () Int)
(declare-fun x2_y () Int)
(declare-fun x3_dx () Int)
(assert (and (<= 0 x3_dx) (<= x3_dx 1)))
(declare-fun x4_x () Int)
(declare-fun x5_dy () Int)
(assert (and (<= 0 x5_dy) (<= x5_dy 1)))
(declare-fun x6_y () Int)
(declare-fun x7_x () Int)
(declare-fun x8_y () Int)

; What a counterexample would satisfy, and facts about the unknowns.
(assert (= (mod (+ x1_x x2_y) 2) 0))
(assert (= (+ x1_x (* (- 2) (ite (= x3_dx 0) 1 0)) (* (- 1) x4_x) 1) 0))
(assert (= (+ x2_y (* (- 2) (ite (= x5_dy 0) 1 0)) (* (- 1) x6_y) 1) 0))
(assert (= (+ x1_x (* (- 1) x7_x)) 0))
(assert (= (+ x2_y (* (- 1) x8_y)) 0))
(assert (not (= (mod (+ x4_x x6_y x7_x x8_y) 2) 0)))

(check-sat)
