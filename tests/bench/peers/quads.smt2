; The rule of EvenQuads as worded. A card is six bits, two for each attribute.
(define-sort Value () (_ BitVec 2))
(define-sort Card () (_ BitVec 6))
(define-fun fits ((w Value) (x Value) (y Value) (z Value)) Bool
  (or (and (= w x) (= y z)) (and (= w y) (= x z)) (and (= w z) (= x y)) (distinct w x y z)))
(define-fun number ((c Card)) Value ((_ extract 5 4) c))
(define-fun color ((c Card)) Value ((_ extract 3 2) c))
(define-fun shape ((c Card)) Value ((_ extract 1 0) c))
(define-fun quad ((a Card) (b Card) (c Card) (d Card)) Bool
  (and (distinct a b c d)
       (fits (number a) (number b) (number c) (number d))
       (fits (color a) (color b) (color c) (color d))
       (fits (shape a) (shape b) (shape c) (shape d))))
(declare-const a Card) (declare-const b Card) (declare-const c Card)
(declare-const d Card) (declare-const e Card) (declare-const f Card)
