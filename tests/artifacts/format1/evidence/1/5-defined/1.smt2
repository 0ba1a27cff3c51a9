; defined: 12 // (n - m) is defined
; Any counterexample would give a model, so the answer `unsat` is a proof.
(set-info :smt-lib-version 2.6)
(set-logic QF_UFLIA)

; The unknowns, and their ranges.
(declare-fun x1_m () Int)
(assert (<= 0 x1_m))
(declare-fun x2_n () Int)
(assert (<= 0 x2_n))

; What a counterexample would satisfy, and facts about the unknowns.
(assert (<= (+ x1_m (* (- 1) x2_n) 1) 0))
(assert (= (+ x1_m (* (- 1) x2_n)) 0))

(check-sat)
