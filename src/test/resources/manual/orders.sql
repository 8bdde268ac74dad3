CREATE TABLE dbo.Orders (
    Id int PRIMARY KEY,
    Status varchar(20) NOT NULL,
    Total decimal(9, 2) NOT NULL,
    Notes varchar(400) NULL);
