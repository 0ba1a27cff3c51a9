; floor: the witness
; Any counterexample would give a model, so the answer `unsat` is a proof.
(set-info :smt-lib-version 2.6)
(set-logic QF_UFLIA)

; The unknowns, and their ranges.
(declare-fun x1_m () Int)
(assert (<= 0 x1_m))
(declare-fun x2_k () Int)
(assert (<= 0 x2_k))

; What a counterexample would satisfy, and facts about the unknowns.
(assert (= (+ (* 3 x1_m) (* 5 x2_k) (- 1)) 0))

(check-sat)
