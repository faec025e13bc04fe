// Command shop serves the demo shop with the named API bugs switched on, and prints
// its address. With -list it prints the names of the bugs.
package main

import (
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"slices"
	"time"

	"github.com/darn/darn/internal/demo"
	"github.com/darn/darn/internal/demo/warehouse"
)

func main() {
	list := flag.Bool("list", false, "print the bugs")
	flag.Parse()
	if *list {
		for _, bug := range warehouse.Bugs() {
			fmt.Println(bug)
		}
		return
	}
	shop := demo.NewShop()
	for _, name := range flag.Args() {
		if !slices.Contains(warehouse.Bugs(), warehouse.Bug(name)) {
			log.Fatalf("there is no bug %q", name)
		}
		shop.API.SetBug(warehouse.Bug(name), true)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("http://%s\n", listener.Addr())
	log.Fatal((&http.Server{Handler: shop, ReadHeaderTimeout: time.Minute}).Serve(listener))
}
