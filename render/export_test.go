package render

// NoFloor lets the tests name the footing that no legend shows.
const NoFloor = noFloor
